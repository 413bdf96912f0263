// java: 17 21
// flags: -Djava.security.manager=allow
import java.security.*;
import java.util.Arrays;

// Stack inspection under a security manager.
@SuppressWarnings("removal")
public class AccessContexts extends Outcome {
    static class Manager extends SecurityManager {
        Object callers() { return Arrays.stream(getClassContext()).map(Class::getSimpleName).toList(); }
    }

    public static void main(String[] args) throws Exception {
        Manager manager = new Manager();
        System.out.println(Manager.class.getDeclaredMethod("callers").invoke(manager));
        AccessControlContext powerless = new AccessControlContext(new ProtectionDomain[] {new ProtectionDomain(null, null)});
        System.setSecurityManager(manager);
        PrivilegedAction<Boolean> allowed = () -> System.getProperty("java.version") != null;
        show("granted", allowed::run);
        show("denied", () -> System.getProperty("user.home"));
        show("privileged", () -> AccessController.doPrivileged((PrivilegedAction<?>) () -> System.getProperty("user.home")));
        show("restricted", () -> AccessController.doPrivileged(allowed, powerless));
        show("library's own privilege", () -> java.util.TimeZone.getTimeZone("Asia/Tokyo").getRawOffset());
        Thread heir = AccessController.doPrivileged((PrivilegedAction<Thread>) () -> new Thread(() -> show("inherited", allowed::run)), powerless);
        heir.start();
        heir.join();
    }
}

//> [Manager, AccessContexts]
//> granted: true
//> denied: java.security.AccessControlException: access denied ("java.util.PropertyPermission" "user.home" "read")
//> privileged: java.security.AccessControlException: access denied ("java.util.PropertyPermission" "user.home" "read")
//> restricted: java.security.AccessControlException: access denied ("java.util.PropertyPermission" "java.version" "read")
//> library's own privilege: 32400000
//> inherited: java.security.AccessControlException: access denied ("java.util.PropertyPermission" "java.version" "read")
