// jars: asm.jar
import org.objectweb.asm.ClassWriter;

/** Which method a call runs, or which error it gets, when classes were not compiled together. */
public class Selection extends Builder {
    void call(String caller, String receiver, int opcode, String named) throws Exception {
        show(caller, m -> {
            make(m, receiver);
            m.visitMethodInsn(opcode, named, "m", GIVES, opcode == INVOKEINTERFACE);
        });
    }

    void packages() throws Exception {
        answers(type(ACC_PUBLIC, "p/A", OBJECT), 0, "A");
        answers(type(ACC_PUBLIC, "q/B", "p/A"), ACC_PUBLIC, "B");
        answers(type(ACC_PUBLIC, "p/C", "q/B"), ACC_PUBLIC, "C");
        answers(type(ACC_PUBLIC, "r/D", "p/C"), ACC_PUBLIC, "D");
        answers(type(ACC_PUBLIC, "p/Private", "p/A"), ACC_PRIVATE, "private");
        call("p/OtherPackage", "q/B", INVOKEVIRTUAL, "p/A");
        call("p/BackInPackage", "p/C", INVOKEVIRTUAL, "p/A");
        call("p/Transitive", "r/D", INVOKEVIRTUAL, "p/A");
        call("p/BothSlots", "r/D", INVOKEVIRTUAL, "q/B");
        call("p/PrivateHides", "p/Private", INVOKEVIRTUAL, "p/A");
        call("q/Stranger", "p/A", INVOKEVIRTUAL, "p/A");
    }

    void defaults() throws Exception {
        answers(type(INTERFACE, "Left", OBJECT), ACC_PUBLIC, "left");
        answers(type(INTERFACE, "Right", OBJECT), ACC_PUBLIC, "right");
        answers(type(INTERFACE, "Closer", OBJECT, "Left"), ACC_PUBLIC, "closer");
        answers(type(INTERFACE, "Bare", OBJECT), ACC_PUBLIC, null);
        type(INTERFACE, "Extension", OBJECT, "Left");
        type(ACC_PUBLIC, "Torn", OBJECT, "Left", "Right");
        type(ACC_PUBLIC, "Specific", OBJECT, "Left", "Closer");
        type(ACC_PUBLIC, "Filled", OBJECT, "Bare", "Right");
        type(ACC_PUBLIC, "Empty", OBJECT, "Bare");
        answers(type(ACC_PUBLIC, "Shy", OBJECT, "Bare"), 0, "shy");
        call("Conflict", "Torn", INVOKEINTERFACE, "Left");
        call("MostSpecific", "Specific", INVOKEINTERFACE, "Left");
        call("ThroughClass", "Specific", INVOKEVIRTUAL, "Specific");
        call("DefaultFillsAbstract", "Filled", INVOKEINTERFACE, "Bare");
        call("NoImplementation", "Empty", INVOKEINTERFACE, "Bare");
        call("NotPublic", "Shy", INVOKEINTERFACE, "Bare");
        call("OnlyTheSuperinterface", "Specific", INVOKEINTERFACE, "Extension");
        call("InterfaceAsClass", "Specific", INVOKEVIRTUAL, "Left");
        call("InstanceAsStatic", "Specific", INVOKESTATIC, "Specific");
        call("Missing", "Specific", INVOKEVIRTUAL, OBJECT);
    }

    void supertypes() throws Exception {
        answers(type(ACC_PUBLIC, "Sealed", OBJECT), ACC_PUBLIC | ACC_FINAL, "final");
        answers(type(ACC_PUBLIC, "Breaker", "Sealed"), ACC_PUBLIC, "broken");
        type(0, "p/Hidden", OBJECT);
        type(ACC_PUBLIC, "q/Heir", "p/Hidden");
        type(ACC_PUBLIC, "Egg", "Hen");
        type(ACC_PUBLIC, "Hen", "Egg");
        type(ACC_PUBLIC, "Orphan", "Gone");
        type(ACC_PUBLIC, "Text", "java/lang/String");
        type(ACC_PUBLIC, "Runner", "java/lang/Runnable");
        type(ACC_PUBLIC, "Spinner", OBJECT, "java/lang/Thread");
        type(ACC_PUBLIC, "Insider", OBJECT, "sun/nio/ch/Interruptible");
        for (String name : "Breaker q/Heir Egg Orphan Text Runner Spinner Insider p/Hidden jdk/internal/misc/VM".split(" "))
            show("Make" + name.replace("/", ""), m -> make(m, name));
    }

    void fields() throws Exception {
        ClassWriter holder = type(ACC_PUBLIC, "Holder", OBJECT);
        holder.visitField(ACC_PRIVATE | ACC_STATIC, "secret", "Ljava/lang/String;", null, "secret");
        holder.visitField(ACC_PUBLIC | ACC_STATIC | ACC_FINAL, "fixed", "Ljava/lang/String;", null, "fixed");
        holder.visitField(ACC_PUBLIC, "own", "Ljava/lang/String;", null, null);
        for (String name : "secret fixed own absent".split(" "))
            show("Read" + name, m -> m.visitFieldInsn(GETSTATIC, "Holder", name, "Ljava/lang/String;"));
        show("WriteFinal", m -> {
            m.visitInsn(ACONST_NULL);
            m.visitInsn(DUP);
            m.visitFieldInsn(PUTSTATIC, "Holder", "fixed", "Ljava/lang/String;");
        });
    }

    public static void main(String[] args) throws Exception {
        Selection test = new Selection();
        test.packages();
        test.defaults();
        test.supertypes();
        test.fields();
    }
}

//> p/OtherPackage: A
//> p/BackInPackage: C
//> p/Transitive: D
//> p/BothSlots: D
//> p/PrivateHides: A
//> q/Stranger: java.lang.IllegalAccessError: class q.Stranger tried to access method 'java.lang.Object p.A.m()' (q.Stranger and p.A are in unnamed module of loader 'built')
//17 21> Conflict: java.lang.AbstractMethodError: Receiver class Torn does not define or inherit an implementation of the resolved method 'java.lang.Object m()' of interface Left.
//25> Conflict: java.lang.IncompatibleClassChangeError: Conflicting default methods: Left.m Right.m
//> MostSpecific: closer
//> ThroughClass: closer
//> DefaultFillsAbstract: right
//> NoImplementation: java.lang.AbstractMethodError: Receiver class Empty does not define or inherit an implementation of the resolved method 'abstract java.lang.Object m()' of interface Bare.
//> NotPublic: java.lang.IllegalAccessError: 'java.lang.Object Shy.m()'
//> OnlyTheSuperinterface: java.lang.IncompatibleClassChangeError: Class Specific does not implement the requested interface Extension
//> InterfaceAsClass: java.lang.IncompatibleClassChangeError: Found interface Left, but class was expected
//> InstanceAsStatic: java.lang.IncompatibleClassChangeError: Expected static method 'java.lang.Object Closer.m()'
//> Missing: java.lang.NoSuchMethodError: 'java.lang.Object java.lang.Object.m()'
//> MakeBreaker: java.lang.IncompatibleClassChangeError: class Breaker overrides final method Sealed.m()Ljava/lang/Object;
//> MakeqHeir: java.lang.IllegalAccessError: class q.Heir cannot access its superclass p.Hidden (q.Heir and p.Hidden are in unnamed module of loader 'built')
//> MakeEgg: java.lang.ClassCircularityError: Egg
//> MakeOrphan: java.lang.NoClassDefFoundError: Gone <- java.lang.ClassNotFoundException: Gone
//> MakeText: java.lang.IncompatibleClassChangeError: class Text cannot inherit from final class java.lang.String
//> MakeRunner: java.lang.IncompatibleClassChangeError: class Runner has interface java.lang.Runnable as super class
//> MakeSpinner: java.lang.IncompatibleClassChangeError: class Spinner can not implement java.lang.Thread, because it is not an interface (java.lang.Thread is in module java.base of loader 'bootstrap')
//> MakeInsider: java.lang.IllegalAccessError: superinterface check failed: class Insider (in unnamed module) cannot access class sun.nio.ch.Interruptible (in module java.base) because module java.base does not export sun.nio.ch to unnamed module
//> MakepHidden: java.lang.IllegalAccessError: failed to access class p.Hidden from class MakepHidden (p.Hidden and MakepHidden are in unnamed module of loader 'built')
//> MakejdkinternalmiscVM: java.lang.IllegalAccessError: class MakejdkinternalmiscVM (in unnamed module) cannot access class jdk.internal.misc.VM (in module java.base) because module java.base does not export jdk.internal.misc to unnamed module
//> Readsecret: java.lang.IllegalAccessError: class Readsecret tried to access private field Holder.secret (Readsecret and Holder are in unnamed module of loader 'built')
//> Readfixed: fixed
//> Readown: java.lang.IncompatibleClassChangeError: Expected static field Holder.own
//17> Readabsent: java.lang.NoSuchFieldError: absent
//21 25> Readabsent: java.lang.NoSuchFieldError: Class Holder does not have member field 'java.lang.String absent'
//> WriteFinal: java.lang.IllegalAccessError: Update to static final field Holder.fixed attempted from a different class (WriteFinal) than the field's declaring class
