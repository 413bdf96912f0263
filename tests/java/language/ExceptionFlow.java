// Handler selection, finally, try-with-resources, monitors released by unwinding, and stack traces with line numbers.
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;

public class ExceptionFlow {
    record Door(String name, boolean jams) implements AutoCloseable {
        public void close() throws IOException {
            System.out.println("close " + name);
            if (jams) throw new IOException(name + " jammed");
        }
    }
    static class Quiet extends RuntimeException { Quiet() { super("quiet", null, false, false); } }
    static class Deep extends IllegalStateException { Deep(int n) { this("deep " + n); } Deep(String s) { super(s); } }
    static class Builder { final Throwable made = new Deep(1); }

    static void print(Throwable e) {
        StringWriter text = new StringWriter();
        e.printStackTrace(new PrintWriter(text));
        System.out.print(text);
    }
    static int overridden() { try { throw new Error("lost"); } finally { return 2; } }
    static long kept() { long v = 1L << 40; try { return v; } finally { v = 5; } }
    static synchronized void locked(Object inner) { synchronized (inner) { synchronized (inner) { throw new Deep(2); } } }
    static int dive(int n) { if (n == 0) throw new Deep(0); return dive(n - 1) + 1; }
    static Throwable refill(Throwable e) { return e.fillInStackTrace(); }
    static void doors() throws IOException {
        try (Door a = new Door("a", true); Door none = null; Door b = new Door("b", false); Door c = new Door("c", true)) {
            dive(2);
        }
    }

    public static void main(String[] args) {
        System.out.println(overridden() + " " + kept());
        StringBuilder path = new StringBuilder();
        for (int i = 0; i < 5; i++) {
            try {
                try {
                    if (i == 0) continue;
                    if (i == 1) throw new Quiet();
                    if (i == 2) throw new AssertionError();
                    if (i == 3) throw null;
                    break;
                } catch (Quiet | IllegalStateException e) { path.append('c'); throw new Deep(i);
                } finally { path.append('f'); }
            } catch (Deep e) { path.append('D');
            } catch (RuntimeException e) { path.append('R');
            } catch (Throwable e) { path.append('T');
            } finally { path.append(i); }
        }
        System.out.println(path);

        try { doors(); } catch (Exception e) { print(new RuntimeException("wrapper", e)); }
        Object lock = new Object();
        try { locked(lock); } catch (Deep e) { print(e); }
        System.out.println("still held: " + Thread.holdsLock(lock) + " " + Thread.holdsLock(ExceptionFlow.class));
        print(new Builder().made);
        print(refill(new Builder().made));
        Quiet quiet = new Quiet();
        quiet.addSuppressed(new Error());
        print(quiet);
        try { dive(1500); } catch (Deep e) { System.out.println("frames kept: " + e.getStackTrace().length); }
        Runnable viaLambda = () -> dive(0);
        try { viaLambda.run(); } catch (Deep e) { print(e); }
        try {
            new StringBuilder()
                .append(overridden())
                .append(dive(0))
                .append(kept());
        } catch (Deep e) { print(e); }
        try { lock.notify(); } catch (IllegalMonitorStateException e) {
            StackTraceElement top = e.getStackTrace()[0];
            System.out.println(e + " " + top + " " + top.getLineNumber() + " " + top.getModuleName());
            System.out.println(e.getStackTrace()[1] + " " + e.getStackTrace()[1].getClassLoaderName());
        }
    }
}

//> 2 1099511627776
//> f0cfD1fT2fR3f4
//> close c
//> close b
//> close a
//> java.lang.RuntimeException: wrapper
//> 	at ExceptionFlow.main(ExceptionFlow.java:53)
//> Caused by: ExceptionFlow$Deep: deep 0
//> 	at ExceptionFlow.dive(ExceptionFlow.java:25)
//> 	at ExceptionFlow.dive(ExceptionFlow.java:25)
//> 	at ExceptionFlow.dive(ExceptionFlow.java:25)
//> 	at ExceptionFlow.doors(ExceptionFlow.java:29)
//> 	... 1 more
//> 	Suppressed: java.io.IOException: c jammed
//> 		at ExceptionFlow$Door.close(ExceptionFlow.java:10)
//> 		at ExceptionFlow.doors(ExceptionFlow.java:28)
//> 		... 1 more
//> 	Suppressed: java.io.IOException: a jammed
//> 		at ExceptionFlow$Door.close(ExceptionFlow.java:10)
//> 		at ExceptionFlow.doors(ExceptionFlow.java:28)
//> 		... 1 more
//> ExceptionFlow$Deep: deep 2
//> 	at ExceptionFlow.locked(ExceptionFlow.java:24)
//> 	at ExceptionFlow.main(ExceptionFlow.java:55)
//> still held: false false
//> ExceptionFlow$Deep: deep 1
//> 	at ExceptionFlow$Builder.<init>(ExceptionFlow.java:15)
//> 	at ExceptionFlow.main(ExceptionFlow.java:57)
//> ExceptionFlow$Deep: deep 1
//> 	at ExceptionFlow.refill(ExceptionFlow.java:26)
//> 	at ExceptionFlow.main(ExceptionFlow.java:58)
//> ExceptionFlow$Quiet: quiet
//> frames kept: 1024
//> ExceptionFlow$Deep: deep 0
//> 	at ExceptionFlow.dive(ExceptionFlow.java:25)
//> 	at ExceptionFlow.lambda$main$0(ExceptionFlow.java:63)
//> 	at ExceptionFlow.main(ExceptionFlow.java:64)
//> ExceptionFlow$Deep: deep 0
//> 	at ExceptionFlow.dive(ExceptionFlow.java:25)
//> 	at ExceptionFlow.main(ExceptionFlow.java:68)
//> java.lang.IllegalMonitorStateException: current thread is not owner java.base/java.lang.Object.notify(Native Method) -2 java.base
//> ExceptionFlow.main(ExceptionFlow.java:71) app
