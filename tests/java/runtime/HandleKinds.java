// flags:
// flags: -esa
import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.*;
import java.util.AbstractList;
import java.util.List;
import java.util.function.Supplier;

/** Each kind of member behind a method handle, and the access modes of variable handles. */
public class HandleKinds {
    interface Named {
        default String name() { return "default"; }
        static MethodHandles.Lookup lookup() { return MethodHandles.lookup(); }
        private String secret() { return "secret"; }
    }
    static class Base implements Named {
        long count;
        String who() { return "base"; }
    }
    static class Derived extends Base {
        static final MethodHandles.Lookup LOOKUP = MethodHandles.lookup();
        @Override String who() { return "derived"; }
    }
    static class Late {
        static { System.out.println("Late starts"); }
        static int twice(int n) { return 2 * n; }
    }

    interface Action { Object run() throws Throwable; }

    static void show(String label, Action action) {
        try {
            System.out.println(label + ": " + action.run());
        } catch (Throwable e) {
            System.out.println(label + ": " + (e.getCause() == null ? e : e.getCause()).getClass().getName());
        }
    }

    static void member(MethodHandles.Lookup lookup, MethodHandle handle, Object receiver) {
        show(lookup.revealDirect(handle).toString(), () -> handle.invoke(receiver));
    }

    public static void main(String[] args) throws Throwable {
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        MethodType text = methodType(String.class);
        Derived derived = new Derived();
        member(lookup, lookup.findVirtual(Base.class, "who", text), derived);
        member(lookup, lookup.findVirtual(Base.class, "name", text), derived);
        member(lookup, lookup.findVirtual(Named.class, "name", text), derived);
        member(lookup, lookup.findVirtual(Named.class, "secret", text), derived);
        member(lookup, lookup.findVirtual(List.class, "toString", text), List.of(1));
        member(lookup, lookup.findVirtual(AbstractList.class, "size", methodType(int.class)), null);
        member(lookup, lookup.unreflect(Named.class.getMethod("name")), derived);
        member(lookup, lookup.unreflectGetter(Base.class.getDeclaredField("count")), derived);
        member(Derived.LOOKUP, Derived.LOOKUP.findSpecial(Base.class, "who", text, Derived.class), derived);
        show("constructor", () -> lookup.findConstructor(StringBuilder.class, methodType(void.class, String.class)).invoke("made"));
        show("static as virtual", () -> lookup.findVirtual(Late.class, "twice", methodType(int.class, int.class)));
        show("missing", () -> lookup.findStatic(Late.class, "thrice", text));

        MethodHandle twice = lookup.findStatic(Late.class, "twice", methodType(int.class, int.class));
        System.out.println("found");
        show("exact", () -> (int) twice.invokeExact(21));
        show("inexact", () -> (long) twice.invokeExact(21));
        show("null handle", () -> (int) ((MethodHandle) null).invokeExact(21));
        show("invoker", () -> MethodHandles.exactInvoker(twice.type()).invoke(twice, 4));
        show("reflected", () -> MethodHandle.class.getMethod("invoke", Object[].class).invoke(twice, (Object) new Object[1]));
        MutableCallSite site = new MutableCallSite(MethodHandles.constant(String.class, "before"));
        Supplier<?> target = MethodHandleProxies.asInterfaceInstance(Supplier.class, site.dynamicInvoker());
        show("call site", target::get);
        site.setTarget(MethodHandles.constant(String.class, "after"));
        show("call site", target::get);

        VarHandle count = lookup.findVarHandle(Base.class, "count", long.class);
        show("swapped", () -> count.compareAndSet(derived, 0L, 1L << 40) + " " + (long) count.getAndAdd(derived, 2) + " "
            + count.getVolatile(derived));
        VarHandle element = MethodHandles.arrayElementVarHandle(String[].class);
        show("element", () -> element.getAndSet(new String[] {"old"}, 0, "new"));
        show("out of range", () -> element.get(new String[0], 0));
    }
}

//> invokeVirtual HandleKinds$Base.who:()String: derived
//> invokeVirtual HandleKinds$Base.name:()String: default
//> invokeInterface HandleKinds$Named.name:()String: default
//> invokeInterface HandleKinds$Named.secret:()String: secret
//> invokeVirtual java.lang.Object.toString:()String: [1]
//> invokeVirtual java.util.AbstractCollection.size:()int: java.lang.NullPointerException
//> invokeInterface HandleKinds$Named.name:()String: default
//> getField HandleKinds$Base.count:()long: 0
//> invokeSpecial HandleKinds$Base.who:()String: base
//> constructor: made
//> static as virtual: java.lang.IncompatibleClassChangeError
//> missing: java.lang.NoSuchMethodError
//> found
//> Late starts
//> exact: 42
//> inexact: java.lang.invoke.WrongMethodTypeException
//> null handle: java.lang.NullPointerException
//> invoker: 8
//> reflected: java.lang.UnsupportedOperationException
//> call site: before
//> call site: after
//> swapped: true 1099511627776 1099511627778
//> element: old
//> out of range: java.lang.ArrayIndexOutOfBoundsException
