// One class for each way to stay in, or get out of, the call that allocated it.
// flags:
// flags: -XX:CollectEvery=1009 -XX:+PlainTranslation
// query: SELECT DISTINCT escape_state, shared FROM objects WHERE class IN ('ObservedEscapes$Stays', 'ObservedEscapes$InOwnArray') => none,0
// query: SELECT DISTINCT escape_state, escape_reason, method FROM objects o JOIN sites s ON s.id = escape_site_id WHERE o.class IN ('ObservedEscapes$Receiver', 'ObservedEscapes$ToNative', 'ObservedEscapes$Read') => arg,argument,ObservedEscapes.round
// query: SELECT DISTINCT escape_state, escape_reason, method, shared FROM objects o JOIN sites s ON s.id = escape_site_id WHERE o.class = 'ObservedEscapes$Result' => global,returned,ObservedEscapes.make,0
// query: SELECT DISTINCT escape_state, escape_reason, method FROM objects o JOIN sites s ON s.id = escape_site_id WHERE o.class = 'ObservedEscapes$Failure' => global,thrown,ObservedEscapes.fail
// query: SELECT DISTINCT escape_state, escape_reason, method, shared FROM objects o JOIN sites s ON s.id = escape_site_id WHERE o.class = 'ObservedEscapes$LeftBehind' => global,field,ObservedEscapes.leaveBehind,0
// query: SELECT DISTINCT escape_state FROM objects WHERE class = 'ObservedEscapes$TakenBack' => none
// query: SELECT DISTINCT escape_state, escape_reason, shared FROM objects WHERE class = 'ObservedEscapes$Published' => global,static,1
// query: SELECT count(*), min(escape_state = 'global' AND escape_reason = 'field' AND shared) FROM objects WHERE class = 'ObservedEscapes$Smuggled' => 60,1
// query: SELECT DISTINCT kind, method FROM sites WHERE class = 'ObservedEscapes$Sheep' AND kind = 'clone' => clone,ObservedEscapes$Sheep.twin
// query: SELECT DISTINCT p.method FROM objects o JOIN frames f ON f.id = o.stack_id JOIN frames c ON c.id = f.parent_id JOIN sites p ON p.id = c.site_id WHERE o.class = 'ObservedEscapes$Result' AND f.site_id = o.site_id => ObservedEscapes.round
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Array;
import java.util.concurrent.atomic.AtomicReference;

public class ObservedEscapes {
    static final class Stays {}
    static final class InOwnArray {}
    static final class ToNative {}
    static final class Result {}
    static final class Failure extends Exception {}
    static final class LeftBehind {}
    static final class TakenBack {}
    static final class Published {}
    static final class Smuggled {}

    static final class Receiver {
        void poke() {}
    }

    static final class Read {
        int value;
        int value() { return value; }
    }

    static final class Sheep implements Cloneable {
        Object wool;
        Object twin() throws CloneNotSupportedException { return super.clone(); }
    }

    static final Object[] open = new Object[1];
    static final Sheep flock = new Sheep();
    static final AtomicReference<Object> atomic = new AtomicReference<>();
    static final VarHandle ELEMENT = MethodHandles.arrayElementVarHandle(Object[].class);
    static Object published;

    static Object make() { return new Result(); }
    static void fail() throws Failure { throw new Failure(); }
    static void leaveBehind(Object[] box) { box[0] = new LeftBehind(); }

    static void takeBack(Object[] box) {
        box[0] = new TakenBack();
        box[0] = null;
    }

    static void smuggle() throws ReflectiveOperationException, CloneNotSupportedException {
        System.arraycopy(new Object[] {new Smuggled()}, 0, open, 0, 1);
        Array.set(open, 0, new Smuggled());
        Sheep.class.getDeclaredField("wool").set(flock, new Smuggled());
        atomic.compareAndSet(atomic.get(), new Smuggled());
        ELEMENT.setVolatile(open, 0, (Object) new Smuggled());
        Sheep sheep = new Sheep();
        sheep.wool = new Smuggled();
        published = sheep.twin();
    }

    static void round() throws Exception {
        new Stays();
        Object[] box = {new InOwnArray()};
        new Receiver().poke();
        new Read().value();
        System.identityHashCode(new ToNative());
        make();
        try {
            fail();
        } catch (Failure expected) {
            leaveBehind(box);
        }
        takeBack(box);
        published = new Published();
        smuggle();
    }

    public static void main(String[] args) throws Exception {
        for (int i = 0; i < 10; i++) round();
        System.out.println("done");
    }
}

//> done
