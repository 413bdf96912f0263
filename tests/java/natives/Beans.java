// flags: -Xms40m -Xmx40m -Xmn10m -XX:MaxTenuringThreshold=3
import com.sun.management.*;
import java.io.File;
import java.lang.management.*;
import java.util.*;
import java.util.concurrent.*;
import javax.management.*;
import javax.management.openmbean.CompositeData;

// The management beans for memory, collectors and VM options, directly and through the platform server.
public class Beans extends Outcome {
    static byte[] ballast;

    static void options() throws Exception {
        HotSpotDiagnosticMXBean diagnostic = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
        for (String name : List.of("UseCompressedClassPointers", "ObjectAlignmentInBytes", "MaxHeapSize", "NewSize", "HeapDumpPath", "Nonesuch")) {
            show(name, () -> diagnostic.getVMOption(name).getValue());
        }
        show("origins", () -> diagnostic.getVMOption("MaxTenuringThreshold").getOrigin() + " " + diagnostic.getVMOption("NewRatio").getOrigin());
        MBeanServer server = ManagementFactory.getPlatformMBeanServer();
        Object option = server.invoke(new ObjectName("com.sun.management:type=HotSpotDiagnostic"), "getVMOption",
            new Object[] {"UseCompressedOops"}, new String[] {"java.lang.String"});
        show("through the server", () -> ((CompositeData) option).get("value"));
        for (ObjectName name : server.queryNames(new ObjectName("java.lang:*"), null)) {
            for (MBeanAttributeInfo attribute : server.getMBeanInfo(name).getAttributes()) {
                try {
                    server.getAttribute(name, attribute.getName());
                } catch (RuntimeMBeanException e) {
                    if (!(e.getCause() instanceof UnsupportedOperationException)) throw e;
                }
            }
        }
        diagnostic.dumpHeap("beans.hprof", true);
        show("dumped", () -> new File("beans.hprof").length() > 100_000);
        show("dumped again", () -> { try { diagnostic.dumpHeap("beans.hprof", false); return "replaced"; } catch (java.io.IOException e) { return "refused"; } });
    }

    static void notifications() throws Exception {
        BlockingQueue<Notification> heard = new LinkedBlockingQueue<>();
        NotificationListener listener = (notification, handback) -> heard.add(notification);
        MemoryPoolMXBean old = ManagementFactory.getMemoryPoolMXBeans().stream().filter(p -> p.getName().equals("Tenured Gen")).findAny().get();
        ((NotificationEmitter) ManagementFactory.getMemoryMXBean()).addNotificationListener(listener, null, null);
        old.setCollectionUsageThreshold(12 << 20);
        ballast = new byte[13 << 20];
        System.gc();
        Notification crossed = heard.take();
        MemoryNotificationInfo info = MemoryNotificationInfo.from((CompositeData) crossed.getUserData());
        show(crossed.getType(), () -> info.getPoolName() + " " + info.getCount() + " " + (info.getUsage().getUsed() > 13 << 20));
        old.setCollectionUsageThreshold(0);

        var full = (com.sun.management.GarbageCollectorMXBean) ManagementFactory.getGarbageCollectorMXBeans().get(1);
        BlockingQueue<GarbageCollectionNotificationInfo> explicit = new LinkedBlockingQueue<>();
        ((NotificationEmitter) full).addNotificationListener((notification, handback) -> {
            var described = GarbageCollectionNotificationInfo.from((CompositeData) notification.getUserData());
            if (described.getGcCause().equals("System.gc()")) explicit.add(described);
        }, null, null);
        ballast = null;
        System.gc();
        long number = full.getCollectionCount();
        var collection = explicit.take();
        GcInfo gc = collection.getGcInfo();
        long freed = gc.getMemoryUsageBeforeGc().get("Tenured Gen").getUsed() - gc.getMemoryUsageAfterGc().get("Tenured Gen").getUsed();
        show(collection.getGcName(), () -> List.of(collection.getGcAction(), collection.getGcCause(), freed > 10 << 20,
            gc.getId() == number, full.getLastGcInfo().getId() >= number));
    }

    public static void main(String[] args) throws Exception {
        for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
            show(pool.getName(), () -> new Object[] {pool.getType(), pool.getMemoryManagerNames(), pool.isUsageThresholdSupported(),
                pool.getCollectionUsage() == null ? "" : pool.getUsage().getMax()});
        }
        for (MemoryManagerMXBean manager : ManagementFactory.getMemoryManagerMXBeans()) show(manager.getName(), manager::getMemoryPoolNames);
        show("arguments", () -> ManagementFactory.getRuntimeMXBean().getInputArguments().contains("-Xmn10m"));
        notifications();
        options();
    }
}

//> Metaspace: [Non-heap memory, [Metaspace Manager], true, ]
//> Tenured Gen: [Heap memory, [MarkSweepCompact], true, 31457280]
//> Eden Space: [Heap memory, [Copy, MarkSweepCompact], false, 8388608]
//> Survivor Space: [Heap memory, [Copy, MarkSweepCompact], false, 1048576]
//> Compressed Class Space: [Non-heap memory, [Metaspace Manager], true, ]
//> CodeCache: [Non-heap memory, [CodeCacheManager], true, ]
//> CodeCacheManager: [CodeCache]
//> Metaspace Manager: [Metaspace, Compressed Class Space]
//> Copy: [Eden Space, Survivor Space]
//> MarkSweepCompact: [Eden Space, Survivor Space, Tenured Gen]
//> arguments: true
//> java.management.memory.collection.threshold.exceeded: Tenured Gen 1 true
//> MarkSweepCompact: [end of major GC, System.gc(), true, true, true]
//> UseCompressedClassPointers: true
//> ObjectAlignmentInBytes: 8
//> MaxHeapSize: 41943040
//> NewSize: 10485760
//> HeapDumpPath: 
//> Nonesuch: java.lang.IllegalArgumentException: VM option "Nonesuch" does not exist
//> origins: VM_CREATION DEFAULT
//> through the server: true
//> dumped: true
//> dumped again: refused
