/** The order of class initialization, and what later uses of a class see once it has failed. */
public class Initialization {
    static int note(String what) {
        System.out.println("  " + what);
        return 0;
    }

    interface Constants { int NOTE = note("Constants"); }
    interface Defaults { int NOTE = note("Defaults"); default void act() {} }
    interface Marker extends Defaults { int NOTE = note("Marker"); }
    static class Parent { static int shared = note("Parent"); }
    static class Child extends Parent implements Constants, Marker { static { note("Child"); } }

    static class Counter {
        static int count;
        static int next() { return ++count; }
        static { for (int i = 0; i < 3; i++) next(); }
    }

    static class Broken {
        static int peek() { return 1; }
        static { if (use() == 1) throw new IllegalStateException("on purpose"); }
    }
    static class Heir extends Broken {}

    /** Runs first inside Broken's initializer, where it is allowed, and must not stay linked that way. */
    static int use() { return Broken.peek(); }

    static void attempt(Runnable action) {
        try {
            action.run();
        } catch (LinkageError e) {
            System.out.println(e + " <- " + e.getCause() + " at " + e.getCause().getStackTrace()[0]);
        }
    }

    public static void main(String[] args) {
        System.out.println("inherited static " + Child.shared);
        new Child();
        System.out.println("count " + Counter.next());
        attempt(Initialization::use);
        attempt(Initialization::use);
        attempt(Heir::new);
    }
}

//>   Parent
//> inherited static 0
//>   Defaults
//>   Child
//> count 4
//> java.lang.ExceptionInInitializerError <- java.lang.IllegalStateException: on purpose at Initialization$Broken.<clinit>(Initialization.java:22)
//> java.lang.NoClassDefFoundError: Could not initialize class Initialization$Broken <- java.lang.ExceptionInInitializerError: Exception java.lang.IllegalStateException: on purpose [in thread "main"] at Initialization$Broken.<clinit>(Initialization.java:22)
//> java.lang.NoClassDefFoundError: Could not initialize class Initialization$Broken <- java.lang.ExceptionInInitializerError: Exception java.lang.IllegalStateException: on purpose [in thread "main"] at Initialization$Broken.<clinit>(Initialization.java:22)
