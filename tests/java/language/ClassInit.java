// What does and does not trigger class initialization, its order, cycles, and the erroneous state after a failure.
// flags: -ea
public class ClassInit {
    static int note(String what) { System.out.println("  init " + what); return what.length(); }
    static void step(String what) { System.out.println(what); }

    interface Plain { int P = note("Plain"); }
    interface Rich { int R = note("Rich"); default void m() {} }
    interface Richer extends Rich { int S = note("Richer"); }
    static class Base { static int inherited = note("Base"); static void call() {} }
    static class Derived extends Base implements Plain, Richer {
        static final int CONSTANT = 6 * 7;
        static final String TEXT = "folded";
        static { note("Derived"); }
    }
    static class Ping { static int v = Pong.v + 1; static final long BIG = 1L << 50; }
    static class Pong { static int v = Ping.v + 10; }
    static class Early { static final Early FIRST = new Early(); static int size = 5; final int seen = size; }
    static class Parent { Parent() { describe(); } void describe() {} }
    static class Child extends Parent { int x = 3; final int k = 9; void describe() { step("  x=" + x + " k=" + k); } }
    static class Target { static int slot = note("Target"); Target(int arg) {} }
    static class Stored { static int slot = note("Stored"); }
    static class Named { static { note("Named"); } }
    static class Broken { static int v = 1 / (note("Broken") - 6); }
    static class BrokenChild extends Broken { static { note("BrokenChild"); } }
    static class Fatal { static int v; static { if (v == 0) throw new AssertionError("not wrapped"); } }

    static void fails(Runnable r) {
        try { r.run(); } catch (ExceptionInInitializerError e) {
            step("  " + e + " cause " + e.getCause() + " at " + e.getCause().getStackTrace()[0]);
        } catch (Error e) { step("  " + e); }
    }

    public static void main(String[] args) throws Exception {
        step("constants " + Derived.CONSTANT + Derived.TEXT);
        Object array = new Derived[1][1];
        step("array, literal, instanceof " + Derived.class.getName() + (array instanceof Derived));
        step("inherited static " + Derived.inherited);
        Derived.call();
        step("new");
        new Derived();
        step("interface field " + Derived.S);
        step("cycle " + Ping.v + " " + Pong.v);
        step("early " + Early.FIRST.seen + " " + new Early().seen);
        new Child().describe();
        new Target(note("argument of new"));
        Stored.slot = note("value to store");
        Class<?> named = Class.forName("ClassInit$Named", false, ClassInit.class.getClassLoader());
        Class.forName("[LClassInit$Named;");
        step("loaded only " + named.getDeclaredMethods().length);
        Class.forName("ClassInit$Named");
        for (int i = 0; i < 2; i++) {
            step("failures, round " + i);
            fails(() -> Broken.v++);
            fails(() -> new BrokenChild());
            fails(() -> Fatal.v++);
        }
        step("assertions " + ClassInit.class.desiredAssertionStatus() + " " + String.class.desiredAssertionStatus());
        fails(() -> { assert args.length > 0 : "no arguments"; });
    }
}

//> constants 42folded
//> array, literal, instanceof ClassInit$Derivedfalse
//>   init Base
//> inherited static 4
//> new
//>   init Rich
//>   init Derived
//>   init Richer
//> interface field 6
//> cycle 11 10
//> early 0 5
//>   x=0 k=9
//>   x=3 k=9
//>   init Target
//>   init argument of new
//>   init value to store
//>   init Stored
//> loaded only 0
//>   init Named
//> failures, round 0
//>   init Broken
//>   java.lang.ExceptionInInitializerError cause java.lang.ArithmeticException: / by zero at ClassInit$Broken.<clinit>(ClassInit.java:24)
//>   java.lang.NoClassDefFoundError: Could not initialize class ClassInit$Broken
//>   java.lang.AssertionError: not wrapped
//> failures, round 1
//>   java.lang.NoClassDefFoundError: Could not initialize class ClassInit$Broken
//>   java.lang.NoClassDefFoundError: Could not initialize class ClassInit$BrokenChild
//>   java.lang.NoClassDefFoundError: Could not initialize class ClassInit$Fatal
//> assertions true false
//>   java.lang.AssertionError: no arguments
