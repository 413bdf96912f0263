import java.lang.instrument.Instrumentation;

/** An agent, and a program. */
public class Greeter {
    public static void premain(String options) { greet("premain", options); }

    public static void agentmain(String options, Instrumentation given) { greet("agentmain", options); }

    static void greet(String how, String options) {
        if ("fail".equals(options)) throw new IllegalStateException("asked to fail");
        System.out.println(how + "(" + options + ") on " + Thread.currentThread().getName());
    }

    public static void main(String[] args) throws Exception {
        System.out.println("main");
        for (String name : args) {
            System.out.println(name + " of " + Class.forName(name).getClassLoader() + ", resource "
                + (ClassLoader.getPlatformClassLoader().getResource(name + ".class") != null));
        }
    }
}

class InJar { }

class InFolder { }
