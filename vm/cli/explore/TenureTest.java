import java.lang.annotation.Annotation;
import java.lang.reflect.Array;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.ServiceLoader;

/**
 * CLASS[#METHOD]: runs JUnit tests with the JUnit on the class path, which it reaches by reflection so that any version
 * will do. It exits, as build tools do, even if a test has left threads behind. The statuses are those of junit.h.
 */
public class TenureTest {
    private static final int FAILED = 1, NO_TEST = 64;
    private static final String PLATFORM = "org.junit.platform.";

    private static int ran, failed;

    public static void main(String[] args) throws Exception {
        String[] parts = args[0].split("#", 2);
        Class<?> test = find(parts[0]);
        String method = parts.length > 1 ? parts[1] : null;
        if (test == null) refuse("the class path has no class " + parts[0] + "; name it with its package");
        boolean has5 = find(PLATFORM + "engine.TestEngine") != null, has4 = find("org.junit.runner.JUnitCore") != null;
        if (!has4 && !has5) refuse("the class path has neither JUnit 4 nor an engine of JUnit 5; add its jars to -cp");
        if (has4 && isOfJUnit4(test)) runJUnit4(test, method);
        else if (has5) runJUnit5(test, method);
        if (ran == 0 && failed == 0) refuse("JUnit has found no test to run in " + args[0]);
        System.exit(failed > 0 ? FAILED : 0);
    }

    private static void refuse(String message) {
        System.err.println("tenure: --test: " + message);
        System.exit(NO_TEST);
    }

    private static synchronized void fail(Object name, Throwable cause) {
        failed++;
        System.err.println("FAILED: " + name);
        if (cause == null) return;
        StackTraceElement[] stack = cause.getStackTrace();
        int own = 0;
        while (own < stack.length && !stack[own].getClassName().startsWith("jdk.internal.reflect.")) own++;
        if (own > 0) cause.setStackTrace(Arrays.copyOf(stack, own));
        cause.printStackTrace();
    }

    // ---- JUnit 4

    private static boolean isOfJUnit4(Class<?> test) {
        if (find("junit.framework.TestCase").isAssignableFrom(test)) return true;
        if (test.isAnnotationPresent(annotation("org.junit.runner.RunWith"))) return true;
        for (Method method : test.getMethods()) {
            if (method.isAnnotationPresent(annotation("org.junit.Test"))) return true;
        }
        return false;
    }

    private static void runJUnit4(Class<?> test, String method) throws Exception {
        Object request = call(find("org.junit.runner.Request"), "aClass", test);
        List<Object> requests = new ArrayList<>();
        if (method == null) requests.add(request);
        else addCases(call(call(request, "getRunner"), "getDescription"), method, request, requests);
        for (Object each : requests) {
            Object result = call(find("org.junit.runner.JUnitCore").getConstructor().newInstance(), "run", each);
            ran += (Integer) call(result, "getRunCount");
            for (Object failure : (List<?>) call(result, "getFailures")) {
                fail(call(failure, "getTestHeader"), (Throwable) call(failure, "getException"));
            }
        }
    }

    /** Each case of a parameterized test is named "method[case]". */
    private static void addCases(Object description, String method, Object request, List<Object> requests)
            throws Exception {
        if (call(description, "getMethodName") instanceof String name
                && (name.equals(method) || name.startsWith(method.concat("[")))) {
            requests.add(call(request, "filterWith", description));
        }
        for (Object child : (List<?>) call(description, "getChildren")) addCases(child, method, request, requests);
    }

    // ---- JUnit 5

    private static void runJUnit5(Class<?> test, String method) throws Exception {
        Class<?> selecting = find(PLATFORM + "engine.discovery.DiscoverySelectors");
        List<Object> selectors = new ArrayList<>();
        if (method == null) selectors.add(call(selecting, "selectClass", test));
        else for (Method each : methodsNamed(test, method)) selectors.add(call(selecting, "selectMethod", test, each));
        if (find(PLATFORM + "launcher.Launcher") == null) {
            runEngines(selectors);
            return;
        }
        Object builder = call(find(PLATFORM + "launcher.core.LauncherDiscoveryRequestBuilder"), "request");
        Object request = call(call(builder, "selectors", selectors), "build");
        Class<?> listener = find(PLATFORM + "launcher.TestExecutionListener");
        Object listeners = Array.newInstance(listener, 1);
        Array.set(listeners, 0, implement(listener, selectors));
        call(call(find(PLATFORM + "launcher.core.LauncherFactory"), "create"), "execute", request, listeners);
    }

    private static List<Method> methodsNamed(Class<?> test, String name) {
        List<Method> methods = new ArrayList<>();
        for (Class<?> owner = test; owner != null && methods.isEmpty(); owner = owner.getSuperclass()) {
            for (Method method : owner.getDeclaredMethods()) if (method.getName().equals(name)) methods.add(method);
        }
        if (!methods.isEmpty()) return methods;
        for (Method method : test.getMethods()) if (method.getName().equals(name)) methods.add(method);
        return methods;
    }

    /** Maven leaves the launcher off a project's class path, and up to JUnit 5.11 an engine can do without it. */
    private static void runEngines(List<Object> selectors) throws Exception {
        Class<?> listener = find(PLATFORM + "engine.EngineExecutionListener");
        Class<?> configuration = find(PLATFORM + "engine.ConfigurationParameters");
        if (find(PLATFORM + "engine.reporting.OutputDirectoryProvider") != null
                || find(PLATFORM + "engine.OutputDirectoryCreator") != null) {
            refuse("this JUnit needs junit-platform-launcher; add it to the class path, or run `mvn test` once");
        }
        for (Object engine : ServiceLoader.load(find(PLATFORM + "engine.TestEngine"))) {
            Object id = call(find(PLATFORM + "engine.UniqueId"), "forEngine", call(engine, "getId"));
            Object root = call(engine, "discover", implement(find(PLATFORM + "engine.EngineDiscoveryRequest"), selectors), id);
            call(engine, "execute", find(PLATFORM + "engine.ExecutionRequest")
                    .getConstructor(find(PLATFORM + "engine.TestDescriptor"), listener, configuration)
                    .newInstance(root, implement(listener, selectors), implement(configuration, selectors)));
        }
    }

    /** A listener, a request for those selectors, or the configuration. */
    private static Object implement(Class<?> face, List<Object> selectors) {
        return Proxy.newProxyInstance(face.getClassLoader(), new Class<?>[] {face}, new InvocationHandler() {
            @Override
            public Object invoke(Object proxy, Method method, Object[] args) throws Throwable {
                switch (method.getName()) {
                    case "executionFinished": finished(args[0], args[1]); return null;
                    case "getSelectorsByType": return selectors.stream().filter(((Class<?>) args[0])::isInstance).toList();
                    case "getFiltersByType": return List.of();
                    case "getConfigurationParameters": return implement(method.getReturnType(), selectors);
                    case "getBoolean": return setting((String) args[0]).map(Boolean::parseBoolean);
                    case "get": if (args.length == 1) return setting((String) args[0]);
                }
                if (method.getDeclaringClass() == Object.class) return method.invoke(this, args);
                boolean answers = method.isDefault() && method.getReturnType() != void.class;
                return answers ? InvocationHandler.invokeDefault(proxy, method, args) : null;
            }
        });
    }

    private static Properties settings;

    private static synchronized Optional<String> setting(String key) throws Exception {
        if (settings == null) {
            settings = new Properties();
            try (var file = ClassLoader.getSystemResourceAsStream("junit-platform.properties")) {
                if (file != null) settings.load(file);
            }
        }
        return Optional.ofNullable(System.getProperty(key, settings.getProperty(key)));
    }

    private static synchronized void finished(Object test, Object result) throws Exception {
        if ((Boolean) call(test, "isTest")) ran++;
        if (!call(result, "getStatus").toString().equals("FAILED")) return;
        fail(call(test, "getDisplayName"), (Throwable) ((Optional<?>) call(result, "getThrowable")).orElse(null));
    }

    // ---- Reflection

    private static Class<?> find(String name) {
        try {
            return Class.forName(name, false, TenureTest.class.getClassLoader());
        } catch (ClassNotFoundException absent) {
            return null;
        }
    }

    private static Class<? extends Annotation> annotation(String name) {
        return find(name).asSubclass(Annotation.class);
    }

    /** Calls the public method that takes those arguments: a static one if `target` is a class. */
    private static Object call(Object target, String name, Object... args) throws Exception {
        Class<?> owner = target instanceof Class<?> named ? named : target.getClass();
        for (Method method : owner.getMethods()) {
            if (!method.getName().equals(name) || !takes(method.getParameterTypes(), args)) continue;
            method.setAccessible(true); // its class need not be public
            try {
                return method.invoke(target, args);
            } catch (InvocationTargetException thrown) {
                throw thrown.getCause() instanceof Exception cause ? cause : thrown;
            }
        }
        throw new NoSuchMethodException(owner.getName() + "." + name);
    }

    private static boolean takes(Class<?>[] types, Object[] args) {
        if (types.length != args.length) return false;
        for (int i = 0; i < args.length; i++) if (!types[i].isInstance(args[i])) return false;
        return true;
    }
}
