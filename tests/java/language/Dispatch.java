// Virtual and interface method selection: defaults, diamonds, private and static interface methods, bridges, hiding, nestmates.
import java.util.Arrays;
import java.util.TreeSet;

public class Dispatch {
    interface Top {
        default String who() { return "Top" + mark(); } private String mark() { return "!"; } static String s() { return "Top.s"; }
    }
    interface Left extends Top { default String who() { return "Left>" + Top.super.who(); } }
    interface Right extends Top { default String mark() { return "not an override"; } }
    interface Again extends Left { String who(); String toString(); }
    interface Other { default String who() { return "Other"; } }
    static class Diamond implements Right, Left {}
    static class Redundant implements Top, Right, Left {}
    static class Both implements Left, Other { public String who() { return Left.super.who() + "+" + Other.super.who(); } }
    static class Bare { public String who() { return "Bare"; } }
    static class ClassWins extends Bare implements Again {}
    static class Inherits implements Right {}
    static class Refines extends Inherits implements Left {}
    static class CallsSuper extends Refines { public String who() { return "CallsSuper>" + super.who(); } }
    abstract static class Miranda implements Again { String twice() { return who() + who(); } }
    static class Filled extends Miranda { public String who() { return "F"; } }

    static class A {
        String field = "A.field";
        static String stat() { return "A.stat"; }
        private String own() { return "A.own"; }
        Object make() { return "A.make"; }
    }
    static class B extends A {
        String field = "B.field";
        static String stat() { return "B.stat"; }
        String own() { return "B.own"; }
        String make() { return "B.make"; }
    }
    static class C extends B { String all() { return super.make() + " " + ((A) this).own() + " " + own() + " " + ((A) this).field; } }
    static class Box<T> { String put(T t) { return "Box"; } }
    static class TextBox extends Box<String> { String put(String s) { return "TextBox " + s; } }

    private long hidden = 1L << 35;
    private Dispatch() {}
    private class Inner {
        private Inner() {}
        private class Innermost { private long reach() { return ++hidden; } }
    }

    @SuppressWarnings({"unchecked", "rawtypes"})
    public static void main(String[] args) {
        Top[] all = {new Top() {}, new Diamond(), new Redundant(), new Both(), new ClassWins(), new Inherits(), new Refines(),
            new CallsSuper(), new Filled(), (Again) () -> "lambda"};
        for (int round = 0; round < 2; round++)
            for (Top t : all) System.out.println(t.who() + " " + (t instanceof Left) + " " + (t instanceof Right) + " " + t.equals(all[1]));
        System.out.println(new Filled().twice() + " " + new Diamond().who() + " " + new Diamond().mark() + " " + Top.s());
        A a = new C(), none = null;
        System.out.println(a.field + " " + a.own() + " " + a.make() + " " + none.stat() + " " + ((C) a).all());
        Box raw = new TextBox();
        System.out.println(raw.put("x"));
        try { raw.put(1); } catch (ClassCastException e) { System.out.println("bridge cast at " + e.getStackTrace()[0]); }

        Dispatch outer = new Dispatch();
        Inner.Innermost deep = outer.new Inner().new Innermost();
        System.out.println(deep.reach() + " " + outer.hidden + " " + deep.getClass().getNestHost());
        System.out.println(A.class.isNestmateOf(Inner.class) + " " + A.class.isNestmateOf(String.class) + " " + int[].class.getNestHost());
        TreeSet<String> members = new TreeSet<>();
        Arrays.stream(Top.class.getNestMembers()).forEach(c -> members.add(c.getName()));
        System.out.println(Top.class.getNestMembers()[0] + " " + members);
    }
}

//> Top! false false false
//> Left>Top! true true true
//> Left>Top! true true false
//> Left>Top!+Other true false false
//> Bare true false false
//> Top! false true false
//> Left>Top! true true false
//> CallsSuper>Left>Top! true true false
//> F true false false
//> lambda true false false
//> Top! false false false
//> Left>Top! true true true
//> Left>Top! true true false
//> Left>Top!+Other true false false
//> Bare true false false
//> Top! false true false
//> Left>Top! true true false
//> CallsSuper>Left>Top! true true false
//> F true false false
//> lambda true false false
//> FF Left>Top! not an override Top.s
//> A.field A.own B.make A.stat B.make A.own B.own A.field
//> TextBox x
//> bridge cast at Dispatch$TextBox.put(Dispatch.java:38)
//> 34359738369 34359738369 class Dispatch
//> true false class [I
//> class Dispatch [Dispatch, Dispatch$1, Dispatch$A, Dispatch$Again, Dispatch$B, Dispatch$Bare, Dispatch$Both, Dispatch$Box, Dispatch$C, Dispatch$CallsSuper, Dispatch$ClassWins, Dispatch$Diamond, Dispatch$Filled, Dispatch$Inherits, Dispatch$Inner, Dispatch$Inner$Innermost, Dispatch$Left, Dispatch$Miranda, Dispatch$Other, Dispatch$Redundant, Dispatch$Refines, Dispatch$Right, Dispatch$TextBox, Dispatch$Top]
