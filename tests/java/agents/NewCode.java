// Every way of calling reaches the new code, and frames that were running keep the old.
// jars: asm.jar asm-tree.jar
// flags: -Djdk.attach.allowAttachSelf=true
// flags 17: -Djdk.attach.allowAttachSelf=true -XX:+DoEscapeAnalysis
// flags 17: -Djdk.attach.allowAttachSelf=true -Xmx32m -XX:CollectEvery=997 -XX:+RetranslateOften
// query: SELECT count(*) FROM classes WHERE name = 'NewCode$Subject' => 1
// query: SELECT count(DISTINCT line), count(*) FROM objects o JOIN sites s ON s.id = site_id WHERE o.class = 'NewCode$Made' => 1,2
import java.lang.invoke.*;
import java.lang.reflect.Method;
import java.util.*;
import java.util.concurrent.*;
import java.util.function.*;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.*;

public class NewCode implements Opcodes {
    interface Named {
        String name();

        default String title() { return "OLD default"; }
    }

    static class Made { }

    static class Subject implements Named {
        static int calls;
        static Object kept;
        final String made = "OLD constructor";

        static String plain() { return "OLD static " + ++calls; }

        public String name() { return "OLD virtual"; }

        private String hidden() { return "OLD private"; }

        Supplier<String> lambda() { return () -> "OLD lambda"; }

        void make() { kept = new Made(); }

        // All after the action is resolved only once the class has been redefined.
        String around(Runnable action) {
            action.run();
            try {
                throw new ArithmeticException("OLD frame");
            } catch (ArithmeticException | ClassCastException e) {
                return e.getMessage() + " " + 1234567890123L + ", " + hidden() + ", " + ((Supplier<String>) () -> "OLD inner").get();
            }
        }
    }

    static class Heir extends Subject {
        public String name() { return "heir of " + super.name(); }
    }

    record Pair(int first, int second) {
        int sum() { return first + second; }
    }

    static int sums() {
        int total = 0;
        for (int i = 0; i < 20_000; i++) total += new Pair(3, 2).sum();
        return total;
    }

    static void changeLibrary() throws Exception {
        IntSupplier bits = () -> Integer.bitCount(0x5eed);
        System.out.println("bits " + bits.getAsInt());
        byte[] integer = Agents.bytesOf(Integer.class);
        Agents.redefine(Integer.class, Agents.edit(integer, c -> Agents.setBody(Agents.method(c, "bitCount"),
            new VarInsnNode(ILOAD, 0), new InsnNode(IRETURN))));
        int changed = bits.getAsInt();
        Agents.redefine(Integer.class, integer);
        System.out.println("bits " + changed + ", then " + bits.getAsInt());

        byte[] object = Agents.bytesOf(Object.class);
        Agents.Action maker = () -> new BitSet();
        Agents.attempt("before", maker);
        Agents.redefine(Object.class, Agents.edit(object, c -> Agents.setBody(Agents.method(c, "<init>"), // 1 / 0 for a BitSet
            new InsnNode(ICONST_1), new InsnNode(ICONST_1), new VarInsnNode(ALOAD, 0), new TypeInsnNode(INSTANCEOF, "java/util/BitSet"),
            new InsnNode(ISUB), new InsnNode(IDIV), new InsnNode(POP), new InsnNode(RETURN))));
        Agents.attempt("with a new constructor in Object", maker);
        Agents.redefine(Object.class, object);
        Agents.attempt("after", maker);
    }

    public static void main(String[] args) throws Throwable {
        System.out.println("sums " + sums());
        Agents.attach();
        Subject subject = new Subject(), heir = new Heir();
        Named named = subject;
        MethodHandle handle = MethodHandles.lookup().findVirtual(Subject.class, "name", MethodType.methodType(String.class));
        Method method = Subject.class.getDeclaredMethod("plain");
        Supplier<String> lambda = subject.lambda(), reference = subject::hidden;
        Agents.Action show = () -> {
            subject.make();
            System.out.println(List.of(Subject.plain(), subject.name(), named.name(), named.title(), heir.name(), subject.hidden(),
                new Subject().made, (String) handle.invokeExact(subject), method.invoke(null), lambda.get(), reference.get()));
        };
        show.run();

        CountDownLatch entered = new CountDownLatch(1);
        Semaphore resumed = new Semaphore(0);
        FutureTask<String> sleeper = new FutureTask<>(() -> subject.around(() -> {
            entered.countDown();
            resumed.acquireUninterruptibly();
        }));
        new Thread(sleeper).start();
        entered.await();
        byte[] changed = Agents.edit(Agents.replace(Agents.bytesOf(Subject.class), "OLD", "new"), c -> {
            Collections.reverse(c.methods);
            for (int i = 0; i < 5; i++) Agents.method(c, "make").instructions.insert(new InsnNode(NOP));
        });
        Agents.redefine(Named.class, Agents.replace(Agents.bytesOf(Named.class), "OLD", "new"));
        System.out.println(subject.around(() -> {
            for (int i = 0; i < 3; i++) Agents.redefine(Subject.class, changed);
            System.gc();
        }));
        resumed.release();
        System.out.println(sleeper.get());
        System.out.println(subject.around(() -> { }));
        show.run();

        Agents.redefine(Pair.class, Agents.edit(Agents.bytesOf(Pair.class), c -> {
            for (AbstractInsnNode at : Agents.method(c, "sum").instructions.toArray())
                if (at.getOpcode() == IADD) Agents.method(c, "sum").instructions.set(at, new InsnNode(ISUB));
        }));
        System.out.println("sums " + sums());
        changeLibrary();
    }
}

//> sums 100000
//> [OLD static 1, OLD virtual, OLD virtual, OLD default, heir of OLD virtual, OLD private, OLD constructor, OLD virtual, OLD static 2, OLD lambda, OLD private]
//> OLD frame 1234567890123, new private, new inner
//> OLD frame 1234567890123, new private, new inner
//> new frame 1234567890123, new private, new inner
//> [new static 3, new virtual, new virtual, new default, heir of new virtual, new private, OLD constructor, new virtual, new static 4, new lambda, new private]
//> sums 20000
//> bits 11
//> bits 24301, then 11
//> before: accepted
//> with a new constructor in Object: java.lang.ArithmeticException: / by zero
//> after: accepted
