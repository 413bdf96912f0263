// StackWalker: frames, descriptors, bytecode indexes, batches over a deep stack, and which frames are hidden.
import java.lang.StackWalker.Option;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.*;
import java.util.function.Supplier;
import java.util.stream.*;

public class Walker {
    static final StackWalker PLAIN = StackWalker.getInstance(), CLASSES = StackWalker.getInstance(Option.RETAIN_CLASS_REFERENCE);

    static List<String> here() {
        return PLAIN.walk(s -> s.map(f -> f.getClassName() + "." + f.getMethodName() + ":" + f.getLineNumber()).toList());
    }
    static class Callee { static Class<?> caller() { return CLASSES.getCallerClass(); } }
    static class Caller {
        static final List<String> DURING_INIT = here();
        final List<String> duringConstruction = here();
        static Object direct() { return Callee.caller(); }
        static Object reflective() throws Exception { return Callee.class.getDeclaredMethod("caller").invoke(null); }
    }
    static <T> T down(int n, Supplier<T> bottom) { return n == 0 ? bottom.get() : down(n - 1, bottom); }
    static void details(long a, String[] b) {
        CLASSES.forEach(f -> System.out.println(f.getDeclaringClass() + " " + f.getMethodName() + f.getDescriptor() + " "
            + f.getMethodType()
            + " bci " + f.getByteCodeIndex() + " " + f.getFileName() + " " + f.isNativeMethod() + " " + f.toStackTraceElement()));
    }
    static List<String> withReflection() {
        return StackWalker.getInstance(Option.SHOW_REFLECT_FRAMES)
            .walk(s -> s.map(f -> f.getMethodName() + "/" + f.isNativeMethod()).toList());
    }

    public static void main(String[] args) throws Throwable {
        System.out.println(here());
        System.out.println(Caller.DURING_INIT + " " + new Caller().duringConstruction);
        System.out.println("method reference " + down(1, Walker::here));
        System.out.println("reflection " + Walker.class.getDeclaredMethod("here").invoke(null));
        System.out.println("handle " + MethodHandles.lookup().findStatic(Walker.class, "here", MethodType.methodType(List.class)).invoke());
        System.out.println("shown " + Walker.class.getDeclaredMethod("withReflection").invoke(null));
        System.out.println("callers " + Callee.caller() + ", " + Caller.direct() + ", " + Caller.reflective());
        details(1, args);
        System.out.println("deep " + down(1200, () -> PLAIN.walk(s -> s.collect(
            Collectors.groupingBy(StackWalker.StackFrame::getMethodName, TreeMap::new, Collectors.counting())))));
        System.out.println("skip " + down(100, () -> PLAIN.walk(s -> s.skip(101).map(f -> f.getMethodName()).toList())));
        System.out.println("collecting mid-walk " + down(70, () -> CLASSES.walk(s -> {
            int[] seen = {0};
            return s.peek(f -> { if (seen[0]++ % 30 == 0) System.gc(); }).filter(f -> f.getDeclaringClass() == Walker.class).count();
        })));
        System.out.println("thread " + Arrays.stream(Thread.currentThread().getStackTrace()).map(e -> e.getMethodName()).toList());
        Stream<StackWalker.StackFrame> escaped = PLAIN.walk(s -> s);
        try { escaped.findFirst(); } catch (IllegalStateException e) { System.out.println("stream closed"); }
        try { PLAIN.getCallerClass(); } catch (UnsupportedOperationException e) { System.out.println("needs class references"); }
        try { CLASSES.getCallerClass(); } catch (IllegalCallerException e) { System.out.println("main has no caller"); }
    }
}

//> [Walker.here:13, Walker.main:34]
//> [Walker.here:13, Walker$Caller.<clinit>:17, Walker.main:35] [Walker.here:13, Walker$Caller.<init>:18, Walker.main:35]
//> method reference [Walker.here:13, Walker.down:22, Walker.down:22, Walker.main:36]
//> reflection [Walker.here:13, Walker.main:37]
//> handle [Walker.here:13, Walker.main:38]
//17> shown [withReflection/false, invoke0/true, invoke/false, invoke/false, invoke/false, main/false]
//21 25> shown [withReflection/false, invoke/false, invoke/false, main/false]
//> callers class Walker, class Walker$Caller, class Walker$Caller
//> class Walker details(J[Ljava/lang/String;)V (long,String[])void bci 8 Walker.java false Walker.details(Walker.java:24)
//> class Walker main([Ljava/lang/String;)V (String[])void bci 191 Walker.java false Walker.main(Walker.java:41)
//17 21> deep {down=1201, lambda$main$6=1, main=1}
//25> deep {down=1201, lambda$main$0=1, main=1}
//> skip [down, main]
//> collecting mid-walk 73
//> thread [getStackTrace, main]
//> stream closed
//> needs class references
//> main has no caller
