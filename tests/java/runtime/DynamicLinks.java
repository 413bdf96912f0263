// jars: asm.jar
import java.lang.invoke.*;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;

/** Dynamic constants and call sites are linked once, failures included; monitors and results obey the frame's rules. */
public class DynamicLinks extends Builder {
    static final Handle CONSTANT = bootstrap("constant", "Ljava/lang/Class;[Ljava/lang/Object;)Ljava/lang/Object;");
    static final Handle SITE = bootstrap("site", "Ljava/lang/invoke/MethodType;)Ljava/lang/invoke/CallSite;");
    static int links;

    static Handle bootstrap(String name, String rest) {
        return new Handle(H_INVOKESTATIC, "DynamicLinks", name,
            "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;" + rest, false);
    }

    public static Object constant(MethodHandles.Lookup lookup, String name, Class<?> type, Object... arguments) {
        links++;
        if (name.equals("fail")) throw new IllegalStateException("link " + links);
        return name.equals("none") ? null : type == long.class ? (Object) (-5L << 40) : links + java.util.Arrays.toString(arguments);
    }

    public static CallSite site(MethodHandles.Lookup lookup, String name, MethodType type) {
        links++;
        if (name.equals("fail")) throw new IllegalStateException("link " + links);
        return new ConstantCallSite(MethodHandles.constant(Object.class, "link " + links));
    }

    static ConstantDynamic dynamic(String name, String type, Object... arguments) {
        return new ConstantDynamic(name, type, CONSTANT, arguments);
    }

    void constants() throws Exception {
        String object = "Ljava/lang/Object;";
        show("Null", m -> m.visitLdcInsn(dynamic("none", object)));
        show("Nested", m -> m.visitLdcInsn(dynamic("outer", object, 1, 2L, 3f, 4d, "five", Type.getType("[I"),
            Type.getMethodType("(I)V"), dynamic("inner", "J"), dynamic("none", object))));
        show("Primitive", m -> {
            m.visitLdcInsn(dynamic("wide", "J"));
            m.visitMethodInsn(INVOKESTATIC, "java/lang/Long", "valueOf", "(J)Ljava/lang/Long;", false);
        });
        show("FailedConstant", m -> m.visitLdcInsn(dynamic("fail", object)));
        show("MissingType", m -> m.visitLdcInsn(Type.getMethodType("(LGone;)V")));
        show("FieldHandle", m -> m.visitLdcInsn(new Handle(H_GETSTATIC, "java/lang/Long", "SIZE", "I", false)));
        show("EachSiteLinks", m -> {
            m.visitInvokeDynamicInsn("same", GIVES, SITE);
            m.visitInvokeDynamicInsn("same", GIVES, SITE);
            m.visitMethodInsn(INVOKESTATIC, "java/util/List", "of", "(" + object + object + ")Ljava/util/List;", true);
        });
        show("FailedSite", m -> m.visitInvokeDynamicInsn("fail", GIVES, SITE));
        System.out.println(links + " links");
    }

    void frames() throws Exception {
        for (int opcode : new int[] {MONITORENTER, MONITOREXIT}) {
            show(opcode == MONITORENTER ? "LeftLocked" : "NeverLocked", m -> {
                m.visitLdcInsn("lock");
                m.visitInsn(DUP);
                m.visitInsn(opcode);
            });
        }
        method(type(ACC_PUBLIC, "Thief", OBJECT), ACC_PUBLIC | ACC_STATIC, "run", GIVES, m -> {
            m.visitLdcInsn("lock");
            m.visitInsn(DUP);
            m.visitInsn(MONITOREXIT);
            m.visitInsn(ARETURN);
        });
        synchronized ("lock") {
            System.out.println("Thief: " + outcome("Thief") + ", still held " + Thread.holdsLock("lock"));
        }
        System.out.println("held " + Thread.holdsLock("lock"));
        ClassWriter narrow = type(ACC_PUBLIC, "Narrow", OBJECT);
        for (String type : "Z B C S".split(" ")) {
            method(narrow, ACC_PUBLIC | ACC_STATIC, "get", "()" + type, m -> {
                m.visitLdcInsn(0x1fffe);
                m.visitInsn(IRETURN);
            });
        }
        for (String type : "Z B C S".split(" ")) {
            show("Returns" + type, m -> {
                m.visitMethodInsn(INVOKESTATIC, "Narrow", "get", "()" + type, false);
                m.visitMethodInsn(INVOKESTATIC, "java/lang/String", "valueOf", "(I)Ljava/lang/String;", false);
            });
        }
        show("NullResolvesNothing", m -> {
            m.visitInsn(ACONST_NULL);
            m.visitTypeInsn(CHECKCAST, "Gone");
        });
    }

    public static void main(String[] args) throws Exception {
        DynamicLinks test = new DynamicLinks();
        test.constants();
        test.frames();
    }
}

//> Null: null
//> Nested: 4[1, 2, 3.0, 4.0, five, class [I, (int)void, -5497558138880, null]
//> Primitive: -5497558138880
//> FailedConstant: java.lang.BootstrapMethodError: bootstrap method initialization exception <- java.lang.IllegalStateException: link 6
//> MissingType: java.lang.NoClassDefFoundError: Gone <- java.lang.ClassNotFoundException: Gone
//> FieldHandle: MethodHandle()int
//> EachSiteLinks: [link 7, link 8]
//> FailedSite: java.lang.BootstrapMethodError: bootstrap method initialization exception <- java.lang.IllegalStateException: link 9; then java.lang.BootstrapMethodError: bootstrap method initialization exception
//> 9 links
//> LeftLocked: java.lang.IllegalMonitorStateException
//> NeverLocked: java.lang.IllegalMonitorStateException
//> Thief: java.lang.IllegalMonitorStateException, still held true
//> held false
//> ReturnsZ: 0
//> ReturnsB: -2
//> ReturnsC: 65534
//> ReturnsS: -2
//> NullResolvesNothing: null
