import java.util.Arrays;

// Prints what an action returns or throws.
class Outcome {
    interface Action { Object run() throws Throwable; }
    interface Step { void run() throws Throwable; }

    static void show(String label, Action action) {
        String text;
        try {
            text = Arrays.deepToString(new Object[] {action.run()});
            text = text.substring(1, text.length() - 1);
        } catch (Throwable e) {
            text = e + (e.getCause() == null ? "" : " <- " + e.getCause());
        }
        System.out.println(label + ": " + text);
    }

    static void attempt(String label, Step step) {
        show(label, () -> { step.run(); return "done"; });
    }
}
