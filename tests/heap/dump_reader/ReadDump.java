// jars: ../visualvm/visualvm/modules/org-graalvm-visualvm-lib-jfluid-heap.jar
import java.io.File;
import java.io.IOException;
import org.graalvm.visualvm.lib.jfluid.heap.*;

/** Prints what VisualVM's reader finds in a dump of the program Hoard. */
public class ReadDump {
    static String textOf(Instance string) {
        return ((PrimitiveArrayInstance) string.getValueOfField("value")).getValues().toString();
    }

    public static void main(String[] args) throws IOException {
        Heap heap = HeapFactory.createHeap(new File(args[0]));
        JavaClass items = heap.getJavaClassByName("Hoard$Item");
        Instance last = (Instance) heap.getJavaClassByName("Hoard").getValueOfStaticField("last");
        System.out.println(items.getInstancesCount() + " items of " + last.getSize() + " bytes, extending " + items.getSuperClass().getName());
        System.out.println(last.getValueOfField("inherited") + " " + last.getValueOfField("number"));
        System.out.println(((PrimitiveArrayInstance) last.getValueOfField("samples")).getValues());
        System.out.println(textOf((Instance) last.getValueOfField("label")));
        System.out.println("retains " + last.getRetainedSize());
        for (GCRoot root : heap.getGCRoots()) {
            if (root instanceof JavaFrameGCRoot local && root.getInstance().getJavaClass().getName().endsWith("StringBuilder")) {
                System.out.println("a local of " + local.getThreadGCRoot().getStackTrace()[local.getFrameNumber()]);
            }
        }
    }
}
