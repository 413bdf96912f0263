/** Two transfers lock the same accounts in opposite orders. It nearly always works: try `tenure explore` on it. */
public class Transfers {
    static class Account {
        int balance = 100;
    }

    static void transfer(Account from, Account to, int amount) {
        synchronized (from) {
            synchronized (to) {
                from.balance -= amount;
                to.balance += amount;
            }
        }
    }

    public static void main(String[] args) throws InterruptedException {
        Account ann = new Account(), bob = new Account();
        Thread rent = new Thread(() -> transfer(ann, bob, 50), "rent");
        rent.start();
        transfer(bob, ann, 20);
        rent.join();
        System.out.println(ann.balance + " " + bob.balance);
    }
}
