// flags: -XX:+DoEscapeAnalysis
// query: SELECT count(DISTINCT method) FROM sites WHERE class = 'InlinedCalls$Amount' AND eliminated > 1000 => 4
import java.lang.ref.WeakReference;

/** What a program could notice of inlining: stack traces, exceptions, late overrides and lifetimes. */
public class InlinedCalls {
    static final class Amount {
        final int value;
        Object note;

        Amount(int value) {
            if (value < 0) throw new IllegalArgumentException("negative");
            this.value = value;
        }

        synchronized int share(int parts) { return value / parts; }
    }

    static class Account {
        int weigh(Amount amount) { return amount.value; }
    }

    static class LateAccount extends Account {
        int weigh(Amount amount) { return -amount.value; }
    }

    static int share(int value, int parts) { return new Amount(value).share(parts); }

    static int weigh(Account account, int value) { return account.weigh(new Amount(value)); }

    static int recover(int parts) {
        Amount amount = new Amount(12);
        try {
            return amount.share(parts);
        } catch (ArithmeticException e) {
            return -amount.value;
        }
    }

    static WeakReference<Object> watched;

    static String lifetime(boolean collects) {
        Amount amount = new Amount(1);
        amount.note = new Object();
        watched = new WeakReference<>(amount.note);
        if (collects) System.gc();
        boolean whileHeld = watched.refersTo(null);
        amount = null;
        if (collects) System.gc();
        return whileHeld ? "lost early" : watched.refersTo(null) ? "lost in time" : "kept";
    }

    static void showFailure(Runnable action) {
        try {
            action.run();
        } catch (RuntimeException e) {
            System.out.println(e);
            for (StackTraceElement frame : e.getStackTrace()) System.out.println("  " + frame);
        }
    }

    public static void main(String[] args) throws Exception {
        Account account = new Account();
        long sum = 0;
        for (int i = 0; i < 3000; i++) sum += share(i, 3) + weigh(account, i) + recover(i % 4) + lifetime(false).length();
        System.out.println(sum);
        showFailure(() -> share(-1, 1));
        showFailure(() -> share(1, 0));
        showFailure(() -> weigh(null, 1));
        System.out.println(lifetime(true));
        Account late = (Account) Class.forName("InlinedCalls$LateAccount").getDeclaredConstructor().newInstance();
        sum = 0;
        for (int i = 0; i < 3000; i++) sum += weigh(late, 2) + weigh(account, 1);
        System.out.println(sum);
    }
}

//> 6016500
//> java.lang.IllegalArgumentException: negative
//>   InlinedCalls$Amount.<init>(InlinedCalls.java:12)
//>   InlinedCalls.share(InlinedCalls.java:27)
//>   InlinedCalls.lambda$main$0(InlinedCalls.java:67)
//>   InlinedCalls.showFailure(InlinedCalls.java:55)
//>   InlinedCalls.main(InlinedCalls.java:67)
//> java.lang.ArithmeticException: / by zero
//>   InlinedCalls$Amount.share(InlinedCalls.java:16)
//>   InlinedCalls.share(InlinedCalls.java:27)
//>   InlinedCalls.lambda$main$1(InlinedCalls.java:68)
//>   InlinedCalls.showFailure(InlinedCalls.java:55)
//>   InlinedCalls.main(InlinedCalls.java:68)
//> java.lang.NullPointerException: Cannot invoke "InlinedCalls$Account.weigh(InlinedCalls$Amount)" because "account" is null
//>   InlinedCalls.weigh(InlinedCalls.java:29)
//>   InlinedCalls.lambda$main$2(InlinedCalls.java:69)
//>   InlinedCalls.showFailure(InlinedCalls.java:55)
//>   InlinedCalls.main(InlinedCalls.java:69)
//> lost in time
//> -3000
