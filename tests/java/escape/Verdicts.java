// query: SELECT DISTINCT static_escape FROM sites WHERE class LIKE 'Verdicts$None%' AND kind IN ('new', 'array') => none
// query: SELECT DISTINCT static_escape FROM sites WHERE class LIKE 'Verdicts$Arg%' AND kind IN ('new', 'array') => arg
// query: SELECT DISTINCT static_escape FROM sites WHERE class LIKE 'Verdicts$Global%' => global
// query: SELECT count(*) FROM objects o JOIN sites s ON s.id = o.site_id WHERE o.escape_state != s.static_escape AND (o.escape_state = 'global' OR s.static_escape = 'none') => 0

/** Each class is named for the verdict on its allocation. */
public class Verdicts {
    static class Box { Object item; Box next; }
    static class NoneInBox {}
    static class NoneInReusedLocal {}
    static class NoneCopied {}
    static class NoneBesidePublished {}
    static class ArgFromConstructor { ArgFromConstructor() { touch(this); } }
    static class ArgFromBox {}
    static class ArgToExactReceiver {}
    static class GlobalFromConstructor { GlobalFromConstructor() { published = this; } }
    static class GlobalThroughAlias {}
    static class GlobalBehindPublished {}
    static class GlobalMovedWithin {}
    static class GlobalCopied {}
    static class GlobalCloned {}
    static class GlobalFromHandler {}
    static class GlobalInRecursion {}
    static class GlobalToAnyReceiver {}
    static class GlobalCaptured {}
    static class GlobalFinalized { protected void finalize() { published = null; } }

    static class Sink { void take(Object object) {} }
    static class Publisher extends Sink { void take(Object object) { published = object; } }

    static Object published;
    static Box root = new Box();

    static void touch(Object object) {}
    static void touchItem(Box box) { touch(box.item); }
    static void storeThenPublish(Box to, Object item, Box from) { to.item = item; published = from.item; }
    static void skipOne(Box box) { box.next = box.next.next; }
    static void descend(Object object, int depth) { if (depth == 0) published = object; else descend(object, depth - 1); }
    static void give(Sink sink) { sink.take(new GlobalToAnyReceiver()); }

    static void staying() {
        new Box().item = new NoneInBox();
        Object local = new NoneInReusedLocal();
        local = new Box();
        published = local;
        System.arraycopy(new Object[] {new NoneCopied()}, 0, new Object[1], 0, 1);
        Object[] both = {new NoneBesidePublished(), published};
    }

    static void passed() {
        new ArgFromConstructor();
        Box box = new Box();
        box.item = new ArgFromBox();
        touchItem(box);
        Sink sink = new Sink();
        sink.take(new ArgToExactReceiver());
    }

    static void aliased() {
        Box box = new Box();
        storeThenPublish(box, new GlobalThroughAlias(), box);
        Box front = new Box();
        front.next = root;
        front.next.item = new GlobalBehindPublished();
        Box first = new Box();
        first.next = new Box();
        first.next.next = root;
        skipOne(first);
        first.next.item = new GlobalMovedWithin();
    }

    static void leaving() {
        new GlobalFromConstructor();
        new GlobalFinalized();
        Object[] copy = new Object[1];
        published = copy;
        System.arraycopy(new Object[] {new GlobalCopied()}, 0, copy, 0, 1);
        published = new Object[] {new GlobalCloned()}.clone();
        descend(new GlobalInRecursion(), 3);
        give(new Publisher());
        Object captured = new GlobalCaptured();
        published = (Runnable) () -> touch(captured);
        Object held = null;
        try {
            held = new GlobalFromHandler();
            ((Box) held).item = null;
            held = null;
        } catch (ClassCastException e) {
            published = held;
        }
    }

    public static void main(String[] args) {
        staying();
        passed();
        aliased();
        leaving();
        System.out.println(published.getClass().getName());
    }
}

//> Verdicts$GlobalFromHandler
