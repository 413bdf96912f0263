import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.ref.Cleaner;
import java.lang.reflect.Field;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.text.SimpleDateFormat;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

// Every way to hand plain data to another thread. None of it races.
public class Ordered {
    static class Box {
        int data, flag;
        boolean small;
        volatile int ready;
    }

    static Box filled() {
        Box box = new Box();
        box.data = 1;
        return box;
    }

    static void handOver(Consumer<Box> give, Supplier<Box> take) throws Exception {
        Both.atOnce(() -> give.accept(filled()), () -> {
            Box box;
            while ((box = take.get()) == null) Thread.yield();
            Both.check(box.data++ == 1);
        });
    }

    static void signal(Consumer<Box> give, Consumer<Box> take) throws Exception {
        Box box = new Box();
        Both.inTurn(() -> {
            box.data = 1;
            give.accept(box);
        }, () -> {
            take.accept(box);
            Both.check(box.data++ == 1);
        });
    }

    static void modes() throws Exception {
        VarHandle flag = MethodHandles.lookup().findVarHandle(Box.class, "flag", int.class);
        VarHandle small = MethodHandles.lookup().findVarHandle(Box.class, "small", boolean.class);
        VarHandle view = MethodHandles.byteBufferViewVarHandle(int[].class, ByteOrder.nativeOrder());
        signal(b -> b.ready = 1, b -> Both.check(b.ready == 1));
        signal(b -> flag.setRelease(b, 1), b -> flag.getAcquire(b));
        signal(b -> flag.getAndAddRelease(b, 1), b -> flag.compareAndExchangeAcquire(b, 7, 8));
        signal(b -> small.compareAndSet(b, false, true), b -> small.getVolatile(b));
        signal(b -> {
            VarHandle.releaseFence();
            flag.setOpaque(b, 1);
        }, b -> {
            flag.getOpaque(b);
            VarHandle.acquireFence();
        });
        ByteBuffer direct = ByteBuffer.allocateDirect(8);
        signal(b -> view.setVolatile(direct, 0, 1), b -> view.getVolatile(direct, 0));
        AtomicIntegerFieldUpdater<Box> updater = AtomicIntegerFieldUpdater.newUpdater(Box.class, "ready");
        signal(b -> updater.lazySet(b, 1), b -> Both.check(b.ready == 1));
        AtomicLongArray longs = new AtomicLongArray(2000);
        signal(b -> longs.set(1500, 1), b -> longs.get(1500));

        Field ready = Box.class.getDeclaredField("ready"), theUnsafe = sun.misc.Unsafe.class.getDeclaredField("theUnsafe");
        theUnsafe.setAccessible(true);
        sun.misc.Unsafe unsafe = (sun.misc.Unsafe) theUnsafe.get(null);
        long offset = unsafe.objectFieldOffset(Box.class.getDeclaredField("flag"));
        signal(b -> unsafe.putOrderedInt(b, offset, 1), b -> unsafe.getIntVolatile(b, offset));
        Box box = new Box();
        Both.inTurn(() -> {
            box.data = 1;
            ready.setInt(box, 1);
        }, () -> Both.check(ready.getInt(box) == box.data));
    }

    static void collections() throws Exception {
        for (Queue<Box> queue : List.<Queue<Box>>of(new ConcurrentLinkedQueue<>(), new ConcurrentLinkedDeque<>(),
                new LinkedTransferQueue<>(), new LinkedBlockingQueue<>(), new ArrayBlockingQueue<>(1)))
            handOver(queue::add, queue::poll);
        for (Map<Integer, Box> map : List.<Map<Integer, Box>>of(new ConcurrentSkipListMap<>(), new ConcurrentHashMap<>(),
                new Hashtable<>(), Collections.synchronizedMap(new HashMap<>())))
            handOver(box -> map.put(1, box), () -> map.get(1));
        List<Box> list = new CopyOnWriteArrayList<>();
        handOver(list::add, () -> list.isEmpty() ? null : list.get(0));
        CompletableFuture<Box> future = new CompletableFuture<>();
        handOver(future::complete, future::join);
        SynchronousQueue<Box> meeting = new SynchronousQueue<>();
        Both.atOnce(() -> meeting.put(filled()), () -> meeting.take().data++);
        Exchanger<Box> exchanger = new Exchanger<>();
        Both.atOnce(() -> exchanger.exchange(filled()).data++, () -> exchanger.exchange(filled()).data++);
    }

    static void locks() throws Exception {
        Semaphore semaphore = new Semaphore(0);
        signal(b -> semaphore.release(), b -> semaphore.acquireUninterruptibly());
        Phaser phaser = new Phaser(2);
        signal(b -> phaser.arrive(), b -> phaser.arriveAndAwaitAdvance());
        StampedLock lock = new StampedLock();
        Box box = new Box();
        Both.inTurn(() -> {
            long stamp = lock.tryOptimisticRead();
            int seen = box.data;
            Both.check(lock.validate(stamp) && seen == 0);
        }, () -> {
            long stamp = lock.writeLock();
            box.data++;
            lock.unlockWrite(stamp);
        });
    }

    static class Sum extends RecursiveAction {
        final int[] cells;
        int from, to, total;

        Sum(int[] cells, int from, int to) {
            this.cells = cells;
            this.from = from;
            this.to = to;
        }

        @Override protected void compute() {
            Thread.yield();
            if (to - from == 1) {
                total = ++cells[from];
                return;
            }
            Sum left = new Sum(cells, from, (from + to) / 2), right = new Sum(cells, left.to, to);
            invokeAll(left, right);
            total = left.total + right.total;
        }
    }

    static void pools() throws Exception {
        ForkJoinPool pool = new ForkJoinPool(3);
        for (int round = 0; round < 3; round++) {
            Sum sum = new Sum(new int[40], 0, 40);
            pool.submit(sum).get();
            Both.check(sum.total == 40);
        }
        Both.check(pool.submit(() -> IntStream.range(0, 500).parallel().boxed().peek(i -> Thread.yield())
                .collect(Collectors.groupingBy(i -> i % 7))).get().get(0).size() == 72);
        Box box = filled();
        ScheduledExecutorService timer = Executors.newScheduledThreadPool(2);
        timer.schedule(() -> box.data++, 5, TimeUnit.MILLISECONDS);
        timer.shutdown();
        Both.check(timer.awaitTermination(1, TimeUnit.DAYS) && box.data == 2);
    }

    static void lives() throws Exception {
        Box box = new Box();
        Thread thread = Both.start("polled", () -> box.data++);
        while (thread.getState() != Thread.State.TERMINATED) Thread.yield();
        box.data++;
        thread = Both.start("waiter", () -> {
            try {
                synchronized (box) {
                    box.wait();
                }
            } catch (InterruptedException e) {
                box.data++;
            }
        });
        Thread.sleep(100);
        box.data++;
        thread.interrupt();
        while (thread.isAlive()) Thread.yield();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> box.data++));
        Both.start("last", () -> box.data++);
    }

    static final Box SETTINGS = new Box();

    static class Base {
        static {
            SETTINGS.flag = SETTINGS.data;
        }

        static int flag() { return SETTINGS.flag; }
    }

    static class Derived extends Base {}

    static class Driver {
        static {
            SETTINGS.small = true;
        }
    }

    static void initialization() throws Exception {
        Both.Work register = () -> Both.check(Class.forName("Ordered$Driver") != null && SETTINGS.small);
        Both.inTurn(register, register);
        Both.Work use = () -> Both.check(new Derived() != null && SETTINGS.flag == 1);
        Both.inTurn(() -> {
            SETTINGS.data = 1;
            use.run();
        }, use);
    }

    static final CountDownLatch DEAD = new CountDownLatch(2);

    static class Mortal {
        int uses;

        @SuppressWarnings({"deprecation", "removal"})
        @Override protected void finalize() {
            uses++;
            DEAD.countDown();
        }
    }

    static void deaths() throws Exception {
        Box state = new Box();
        Mortal mortal = new Mortal();
        Cleaner.create().register(mortal, () -> {
            state.data++;
            DEAD.countDown();
        });
        mortal.uses = state.data = 1;
        mortal = null;
        do System.gc();
        while (!DEAD.await(10, TimeUnit.MILLISECONDS));
    }

    static void neighbours() throws Exception {
        byte[] bytes = new byte[5000];
        Both.inTurn(() -> Arrays.fill(bytes, 0, 2501, (byte) 1), () -> System.arraycopy(new byte[99], 0, bytes, 2501, 99));
        Both.inTurn(() -> ByteBuffer.wrap(bytes).putInt(3, 1), () -> ByteBuffer.wrap(bytes).putLong(7, 1));
        Both.inTurn(() -> bytes[4000] = 1, () -> Arrays.mismatch(bytes, new byte[5000]));
    }

    static void libraryCaches() throws Exception {
        Map<String, String> map = new HashMap<>(Map.of("a", "b")), tree = new TreeMap<>(map);
        BigDecimal number = new BigDecimal("123456789012345678901234567890.5");
        Pattern pattern = Pattern.compile("(?<word>\\w+)");
        Both.Work use = () -> {
            for (Map<String, String> m : List.of(map, tree, Collections.unmodifiableMap(map)))
                Both.check(m.keySet().size() + m.values().size() + m.entrySet().size() == 3);
            String text = String.format("%s %.2f %s", number, 1.5, Locale.FRANCE.toLanguageTag());
            Both.check(pattern.matcher(text + new SimpleDateFormat().format(new Date(0))).find());
            Both.check(EnumSet.allOf(TimeUnit.class).size() == 7 && Box.class.getSimpleName().hashCode() != 0);
        };
        Both.inTurn(use, use);
    }

    public static void main(String[] args) throws Exception {
        modes();
        collections();
        locks();
        pools();
        initialization();
        deaths();
        neighbours();
        libraryCaches();
        lives();
    }
}
