// Scoped values reach the subtasks of a structured scope, and outlast a stack overflow. A failure cancels the rest.
// java: 25
// javac 25: --enable-preview --release 25 -Xlint:-preview
// flags: --enable-preview
import java.util.concurrent.StructuredTaskScope;

public class Structured {
    static final ScopedValue<String> USER = ScopedValue.newInstance();

    static String greet(int millis) throws InterruptedException {
        Thread.sleep(millis);
        return USER.get() + " after " + millis;
    }

    static int overflow() {
        return ScopedValue.where(USER, "inner").call(() -> overflow() + 1);
    }

    public static void main(String[] args) throws Exception {
        ScopedValue.where(USER, "ada").call(() -> {
            try (var scope = StructuredTaskScope.open()) {
                var slow = scope.fork(() -> greet(5));
                var quick = scope.fork(() -> greet(1));
                scope.join();
                System.out.println(slow.get() + ", " + quick.get());
            }
            try (var scope = StructuredTaskScope.open()) {
                scope.fork(() -> greet(60_000));
                scope.fork(() -> Integer.parseInt(USER.get()));
                scope.join();
            } catch (StructuredTaskScope.FailedException e) {
                System.out.println(e.getCause());
            }
            try {
                overflow();
            } catch (StackOverflowError e) {
                System.out.println("after an overflow: " + USER.get());
            }
            return null;
        });
        System.out.println("bound: " + USER.isBound());
    }
}

//> ada after 5, ada after 1
//> java.lang.NumberFormatException: For input string: "ada"
//> after an overflow: ada
//> bound: false
