import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;

/** Each method has one concurrency bug that the default schedule does not show, except `correct`. Runs the one named. */
public class Races {
    interface Task { void run() throws Exception; }

    static int counter, low, high;
    static volatile boolean flag;
    static volatile Object published;

    static void together(Task... tasks) throws InterruptedException {
        List<Thread> threads = new ArrayList<>();
        for (Task task : tasks) {
            threads.add(new Thread(() -> {
                try { task.run(); } catch (Exception e) { throw new IllegalStateException(e); }
            }));
        }
        for (Thread thread : threads) thread.start();
        for (Thread thread : threads) thread.join();
    }

    static void check(boolean holds) {
        if (holds) return;
        System.out.println("BUG");
        System.exit(1);
    }

    static int busyWork(int rounds) {
        int[] own = new int[16];
        for (int i = 0; i < rounds; i++) own[i & 15] += i;
        return own[0];
    }

    static void increment() {
        counter++;
    }

    static void lostUpdate() throws Exception {
        together(Races::increment, Races::increment);
        check(counter == 2);
    }

    /** The window is one instruction wide, amid thousands of accesses that cannot race. */
    static void needleInHaystack() throws Exception {
        together(() -> { busyWork(3000); increment(); busyWork(500); }, () -> { busyWork(700); increment(); busyWork(2000); });
        check(counter == 2);
    }

    static void lateInLongLoop() throws Exception {
        together(() -> { for (int i = 1; i <= 50; i++) { low = i; high = i; } }, () -> flag = high == 39 && low == 40);
        check(!flag);
    }

    static void atomicCheckThenAct() throws Exception {
        AtomicInteger stock = new AtomicInteger(1);
        Task buy = () -> { if (stock.get() > 0) stock.decrementAndGet(); };
        together(buy, buy, buy);
        check(stock.get() == 0);
    }

    static void putIfAbsentByHand() throws Exception {
        Map<String, Object> cache = new ConcurrentHashMap<>();
        AtomicInteger made = new AtomicInteger();
        Task load = () -> { if (!cache.containsKey("key")) cache.put("key", made.incrementAndGet()); };
        ExecutorService pool = Executors.newFixedThreadPool(2);
        Callable<Void> call = () -> { load.run(); return null; };
        pool.invokeAll(List.of(call, call));
        pool.shutdown();
        check(made.get() == 1);
    }

    static void sharedList() throws Exception {
        List<Integer> list = new ArrayList<>();
        together(() -> list.add(1), () -> list.add(2));
        check(list.size() == 2 && !list.contains(null));
    }

    static void iterateWhileAdding() throws Exception {
        List<Integer> list = Collections.synchronizedList(new ArrayList<>(List.of(1, 2, 3)));
        together(() -> { for (int item : list) low += item; }, () -> list.add(4));
    }

    static void lockOrder() throws Exception {
        Lock first = new ReentrantLock(), second = new ReentrantLock();
        together(() -> { first.lock(); second.lock(); second.unlock(); first.unlock(); },
                 () -> { second.lock(); first.lock(); first.unlock(); second.unlock(); });
    }

    static void philosophers() throws Exception {
        Object[] forks = {new Object(), new Object(), new Object(), new Object(), new Object()};
        Task[] diners = new Task[forks.length];
        for (int i = 0; i < forks.length; i++) {
            Object left = forks[i], right = forks[(i + 1) % forks.length];
            diners[i] = () -> { synchronized (left) { synchronized (right) { busyWork(1); } } };
        }
        together(diners);
    }

    static void wrongWaiterWoken() throws Exception {
        Object lock = new Object();
        Task put = () -> { synchronized (lock) { while (counter == 1) lock.wait(); counter++; lock.notify(); } };
        Task take = () -> { synchronized (lock) { while (counter == 0) lock.wait(); counter--; lock.notify(); } };
        together(put, take, put, take);
    }

    static final class Hen {
        static { Egg.touch(); }
        static void touch() {}
    }

    static final class Egg {
        static { Hen.touch(); }
        static void touch() {}
    }

    static void classCycle() throws Exception {
        together(() -> Hen.touch(), () -> Egg.touch());
    }

    static void sleepInPlaceOfJoin() throws Exception {
        new Thread(() -> flag = true).start();
        Thread.sleep(100);
        check(flag);
    }

    static final class Leaky {
        final int size;

        Leaky() {
            published = this;
            size = busyWork(17);
        }
    }

    static void thisEscapes() throws Exception {
        together(Leaky::new, () -> { if (published instanceof Leaky leaky) check(leaky.size != 0); });
    }

    static void secondLookDiffers() throws Exception {
        AtomicInteger open = new AtomicInteger();
        together(() -> { for (int size = 1; size <= 2; size++) { open.addAndGet(size); open.addAndGet(-size); } },
                 () -> flag = open.get() == 1 && open.get() == 2);
        check(!flag);
    }

    static void abaProblem() throws Exception {
        final class Node { Node next; boolean free; }
        Node a = new Node(), b = new Node();
        a.next = b;
        AtomicReference<Node> top = new AtomicReference<>(a);
        Callable<Node> pop = () -> {
            Node node;
            do node = top.get(); while (node != null && !top.compareAndSet(node, node.next));
            return node;
        };
        together(pop::call, () -> {
            Node first = pop.call(), second = pop.call();
            if (second != null) second.free = true;
            do first.next = top.get(); while (!top.compareAndSet(first.next, first));
        });
        check(top.get() == null || !top.get().free);
    }

    static void correct() throws Exception {
        BlockingQueue<Integer> queue = new ArrayBlockingQueue<>(1);
        AtomicInteger sum = new AtomicInteger();
        together(() -> { while (!flag) Thread.onSpinWait(); for (int i = 1; i <= 3; i++) queue.put(i); },
                 () -> { for (int i = 1; i <= 3; i++) sum.addAndGet(queue.poll(5, TimeUnit.SECONDS)); },
                 () -> flag = true);
        check(sum.get() == 6);
    }

    public static void main(String[] args) throws Exception {
        Races.class.getDeclaredMethod(args[0]).invoke(null);
    }
}
