// What an IDE does on ../programs/Subject.java that Session.java leaves out, and what a live JVM would do otherwise:
// dropping a frame, calls that change nothing, refusals, and holding one thread. It throws if anything is amiss.
import com.sun.jdi.*;
import com.sun.jdi.event.*;
import com.sun.jdi.request.*;
import java.util.List;

public class Travel extends Session {
    interface Action {
        void run() throws Exception;
    }

    static void check(Object actual, Object expected) {
        if (!String.valueOf(actual).equals(String.valueOf(expected))) throw new AssertionError(actual + " is not " + expected);
    }

    static void refused(Class<?> kind, Action action) {
        try {
            action.run();
        } catch (Exception e) {
            check(e.getClass(), kind);
            return;
        }
        throw new AssertionError("it was allowed");
    }

    static void awaitClass(String name) throws Exception {
        ClassPrepareRequest request = requests.createClassPrepareRequest();
        request.addClassFilter(name);
        request.enable();
        next(ClassPrepareEvent.class);
        requests.deleteEventRequest(request);
    }

    static void calls(ThreadReference main) throws Exception {
        ObjectReference account = main.frame(0).thisObject();
        check(call(main, account, "deposit", "(I)J", vm.mirrorOf(1000)), 1060);
        check(field(account, "balance"), 60);
        ClassType strings = (ClassType) type("java.lang.String");
        ArrayReference parts = ((ArrayType) type("java.lang.Object[]")).newInstance(2);
        parts.setValues(List.of(vm.mirrorOf("x\0y"), account));
        Method format = strings.concreteMethodByName("format", "(Ljava/lang/String;[Ljava/lang/Object;)Ljava/lang/String;");
        check(strings.invokeMethod(main, format, List.of(vm.mirrorOf("%s: %s"), parts), 0), "\"x\0y: Ada has 1060\"");
        ClassType accounts = (ClassType) account.type();
        ObjectReference made = accounts.newInstance(main, accounts.methodsByName("<init>").get(0), List.of(vm.mirrorOf("Cy")), 0);
        check(field(made, "owner"), "\"Cy\"");
        refused(InvocationException.class, () -> call(main, made, "withdraw", "(I)V", vm.mirrorOf(1)));
        refused(UnsupportedOperationException.class, () -> account.setValue(accounts.fieldByName("balance"), vm.mirrorOf(1L)));
        refused(UnsupportedOperationException.class, () -> main.frame(0).setValue(main.frame(0).visibleVariableByName("amount"), vm.mirrorOf(1)));
        refused(UnsupportedOperationException.class, () -> ((ArrayReference) staticField("all")).setValue(0, account));
        refused(UnsupportedOperationException.class, main::interrupt);
        check(vm.canRedefineClasses() || vm.canForceEarlyReturn(), false);
        refused(InternalException.class, () -> call(main, thread("teller"), "join", "()V"));
    }

    static void dropFrame(ThreadReference main) throws Exception {
        ObjectReference account = main.frame(0).thisObject();
        main.popFrames(main.frame(0));
        check(main.frame(0).location().method().name(), "main");
        check(field(account, "balance"), 30);
        runTo("Subject$Account", "deposit", 2, 1);
        check(local(main.frame(0), "amount"), 30);
        check(main.frame(0).thisObject().equals(account), true);
        check(field(account, "balance"), 60);
    }

    static void entriesAndReads(ThreadReference main) throws Exception {
        MethodEntryRequest entries = requests.createMethodEntryRequest();
        entries.addClassFilter("Subject");
        entries.setSuspendPolicy(EventRequest.SUSPEND_EVENT_THREAD);
        entries.enable();
        check(next(MethodEntryEvent.class).method().name(), "hypotenuse");
        check(main.suspendCount() + " " + thread("teller").suspendCount(), "1 0");
        thread("teller").suspend();
        check(thread("teller").currentContendedMonitor(), staticField("COUNTER"));
        thread("teller").resume();
        check(main.frame(0).location().method().name(), "hypotenuse");
        requests.deleteEventRequest(entries);

        requests.createAccessWatchpointRequest(type("Subject").fieldByName("rate")).enable();
        AccessWatchpointEvent read = next(AccessWatchpointEvent.class);
        check(read.location().method().name() + " " + read.valueCurrent(), "interest 0.25");

        StepRequest step = requests.createStepRequest(main, StepRequest.STEP_LINE, StepRequest.STEP_INTO);
        for (String pattern : List.of("java.*", "jdk.*", "sun.*")) step.addClassExclusionFilter(pattern);
        step.enable();
        check(next(StepEvent.class).location().method().name(), "main");
        check(next(StepEvent.class).location().method().name(), "isEmpty");
        requests.deleteEventRequest(step);
    }

    static void virtualThreads() throws Exception {
        awaitClass("Parked");
        ThreadReference waiter = runTo("Parked", "await", 1, 1);
        check(waiter.name(), "waiter");
        check(ThreadReference.class.getMethod("isVirtual").invoke(waiter), true);
        check(waiter.threadGroup().name(), "VirtualThreads");
        StepRequest step = requests.createStepRequest(waiter, StepRequest.STEP_LINE, StepRequest.STEP_OVER);
        step.enable();
        runTo("Parked", "release", 0, 1);
        check(waiter.status(), ThreadReference.THREAD_STATUS_WAIT);
        StackFrame parked = waiter.frames().stream().filter(f -> f.location().declaringType().name().equals("Parked")).findFirst().get();
        check(local(parked, "word"), "\"kept\"");
        check(next(StepEvent.class).thread(), waiter);
        check(call(waiter, (ObjectReference) local(waiter.frame(0), "held"), "toString", "()Ljava/lang/String;"), "\"kept\"");
    }

    public static void main(String[] args) throws Exception {
        attach(args[0]);
        next(VMStartEvent.class);
        if (args[1].equals("Parked")) {
            virtualThreads();
        } else {
            awaitClass("Subject$Account");
            ThreadReference main = runTo("Subject$Account", "deposit", 2, 3);
            calls(main);
            dropFrame(main);
            entriesAndReads(main);
            check(vm.topLevelThreadGroups().get(0).threadGroups().get(0).threads().contains(main), true);
            check(type("Subject").module().name() + " " + type("java.lang.String").module().name(), "null java.base");
        }
        vm.dispose();
    }
}
