// Package-private methods override only inside one run-time package (same name and same loader), also transitively.
import java.nio.ByteBuffer;

public class PackageOverride {
    static final int PACKAGE = 0, PUBLIC = 1, PRIVATE = 2, PROTECTED = 4, NONE = -1;

    /** Writes: public class NAME extends PARENT { ACCESS String m() { return NAME; } public static String call(NAME x) { return x.m(); } } */
    static class Asm {
        final ByteBuffer pool = ByteBuffer.allocate(2048), body = ByteBuffer.allocate(2048);
        int entries = 1;
        int utf(String s) { pool.put((byte) 1).putShort((short) s.length()).put(s.getBytes()); return entries++; }
        int add(int tag, int... refs) { pool.put((byte) tag); for (int r : refs) pool.putShort((short) r); return entries++; }
        int cls(String name) { return add(7, utf(name)); }
        int ref(String owner, String name, String type) { return add(10, cls(owner), add(12, utf(name), utf(type))); }
        void u2(int... values) { for (int v : values) body.putShort((short) v); }
        void method(int access, String name, String type, int... code) {
            u2(access, utf(name), utf(type), 1, utf("Code"), 0, code.length + 12, 1, 1, 0, code.length);
            for (int b : code) body.put((byte) b);
            u2(0, 0);
        }
        byte[] build(String name, String parent, int access) {
            String text = "()Ljava/lang/String;";
            u2(0x21, cls(name), cls(parent), 0, 0, access == NONE ? 2 : 3);
            method(PUBLIC, "<init>", "()V", 0x2a, 0xb7, 0, ref(parent, "<init>", "()V"), 0xb1);
            method(0x9, "call", "(L" + name + ";)Ljava/lang/String;", 0x2a, 0xb6, 0, ref(name, "m", text), 0xb0);
            if (access != NONE) method(access, "m", text, 0x12, add(8, utf(name)), 0xb0);
            u2(0);
            return ByteBuffer.allocate(10 + pool.position() + body.position())
                .putInt(0xCAFEBABE).putInt(61).putShort((short) entries).put(pool.flip()).put(body.flip()).array();
        }
    }
    static class Loader extends ClassLoader {
        Loader(ClassLoader parent) { super(parent); }
        Class<?> make(String name, Class<?> parent, int access) {
            byte[] b = new Asm().build(name, parent.getName().replace('.', '/'), access);
            return defineClass(null, b, 0, b.length);
        }
    }

    static void table(Class<?>... classes) throws Exception {
        for (Class<?> receiver : classes) {
            Object x = receiver.getConstructor().newInstance();
            StringBuilder line = new StringBuilder(receiver.getName()).append(':');
            for (Class<?> view : classes) {
                if (!view.isInstance(x)) continue;
                line.append(" as ").append(view.getName()).append('=');
                try { line.append(view.getMethod("call", view).invoke(null, x)); }
                catch (java.lang.reflect.InvocationTargetException e) { line.append(e.getCause().getClass().getSimpleName()); }
            }
            System.out.println(line);
        }
    }

    public static void main(String[] args) throws Exception {
        Loader one = new Loader(null), two = new Loader(one);
        Class<?> root = one.make("p/Root", Object.class, PACKAGE);
        Class<?> foreign = one.make("q/Foreign", root, PUBLIC);
        Class<?> back = one.make("p/Back", foreign, PUBLIC);
        Class<?> opened = one.make("p/Opened", root, PROTECTED);
        Class<?> far = one.make("q/Far", opened, PUBLIC);
        Class<?> shadow = one.make("q/Shadow", root, PACKAGE);
        Class<?> home = one.make("p/Home", shadow, PACKAGE);
        table(root, foreign, back, opened, far, shadow, home, one.make("q/Away", home, PACKAGE),
            one.make("p/Secret", root, PRIVATE), one.make("q/Outsider", root, NONE), one.make("p/Insider", root, NONE),
            two.make("p/OtherLoader", root, PACKAGE), two.make("p/OtherLoaderPlain", root, NONE));
    }
}

//> p.Root: as p.Root=p/Root
//> q.Foreign: as p.Root=p/Root as q.Foreign=q/Foreign
//> p.Back: as p.Root=p/Back as q.Foreign=p/Back as p.Back=p/Back
//> p.Opened: as p.Root=p/Opened as p.Opened=p/Opened
//> q.Far: as p.Root=q/Far as p.Opened=q/Far as q.Far=q/Far
//> q.Shadow: as p.Root=p/Root as q.Shadow=q/Shadow
//> p.Home: as p.Root=p/Home as q.Shadow=q/Shadow as p.Home=p/Home
//> q.Away: as p.Root=p/Home as q.Shadow=q/Away as p.Home=p/Home as q.Away=q/Away
//> p.Secret: as p.Root=p/Root as p.Secret=p/Secret
//> q.Outsider: as p.Root=p/Root as q.Outsider=IllegalAccessError
//> p.Insider: as p.Root=p/Root as p.Insider=p/Root
//> p.OtherLoader: as p.Root=p/Root as p.OtherLoader=p/OtherLoader
//> p.OtherLoaderPlain: as p.Root=p/Root as p.OtherLoaderPlain=IllegalAccessError
