// Builds and mutates a random graph beside a model of it that holds no references, and checks after collections that
// exactly the reachable nodes survive, with their contents, links and hashes. The arguments are a seed and a length.
// args: 1 12000
// flags: -Xmx12m -Xmn1m
// flags 25: -Xmx12m -Xmn1m -XX:+UseCompactObjectHeaders -XX:+VerifyHeap
// flags: -Xmx12m -Xmn1m --old-gen free-list -XX:-UseCompressedOops -XX:MaxTenuringThreshold=1 -XX:+VerifyHeap
// query: SELECT count(*) > 10 FROM gcs WHERE kind = 'minor' => 1
import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Random;

public class RandomGraph {
    static final int ROOTS = 400, NONE = -1, CHECK_INTERVAL = 3000;

    static final class Node {
        final int id;
        final Node[] links;
        final byte[] payload;
        Node next;

        Node(int id, int linkCount, int payloadSize) {
            this.id = id;
            links = new Node[linkCount];
            payload = new byte[payloadSize];
            payload[0] = payload[payloadSize - 1] = (byte) id;
        }

        Node link(int index) {
            return index == links.length ? next : links[index];
        }

        void setLink(int index, Node target) {
            if (index == links.length) next = target;
            else links[index] = target;
        }
    }

    final Random random;
    final Node[] roots = new Node[ROOTS];
    // The model. A node's last link is `next`.
    final int[] rootIds = new int[ROOTS];
    final int[][] linkIds;
    final int[] hashes;
    final WeakReference<?>[] watchers;
    int nodeCount;

    RandomGraph(long seed, int steps) {
        random = new Random(seed);
        linkIds = new int[steps][];
        hashes = new int[steps];
        watchers = new WeakReference<?>[steps];
        Arrays.fill(rootIds, NONE);
    }

    static int idOf(Node node) {
        return node == null ? NONE : node.id;
    }

    static void require(boolean condition, String what, int id) {
        if (!condition) throw new AssertionError(what + " of node " + id);
    }

    Node newNode() {
        int linkCount = random.nextInt(50) == 0 ? 300 : random.nextInt(4);
        int payloadSize = 1 + random.nextInt(random.nextInt(40) == 0 ? 100_000 : 600);
        Node node = new Node(nodeCount++, linkCount, payloadSize);
        linkIds[node.id] = new int[linkCount + 1];
        Arrays.fill(linkIds[node.id], NONE);
        watchers[node.id] = new WeakReference<>(node);
        return node;
    }

    /** A reachable node, or null. */
    Node pick() {
        Node node = roots[random.nextInt(ROOTS)];
        for (int hops = random.nextInt(8); node != null && hops > 0; hops--) {
            Node next = node.link(random.nextInt(node.links.length + 1));
            if (next != null) node = next;
        }
        return node;
    }

    void attach(Node target) {
        Node holder = pick();
        if (holder == null || random.nextInt(25) == 0) {
            int index = random.nextInt(ROOTS);
            roots[index] = target;
            rootIds[index] = idOf(target);
        } else {
            int index = random.nextInt(holder.links.length + 1);
            holder.setLink(index, target);
            linkIds[holder.id][index] = idOf(target);
        }
    }

    void copyLinks(Node from, Node to) {
        int count = Math.min(from.links.length, to.links.length);
        System.arraycopy(random.nextBoolean() ? from.links : from.links.clone(), 0, to.links, 0, count);
        System.arraycopy(linkIds[from.id], 0, linkIds[to.id], 0, count);
    }

    void step() {
        Node first = pick(), second = pick();
        int choice = random.nextInt(20);
        if (first == null || second == null || choice < 10) {
            attach(newNode());
        } else if (choice < 13) {
            synchronized (first) {
                attach(newNode());
            }
        } else if (choice < 16) {
            attach(first);
        } else if (choice < 17) {
            attach(null);
        } else if (choice < 18) {
            copyLinks(first, second);
        } else {
            hashes[first.id] = first.hashCode();
        }
    }

    void checkNode(Node node) {
        int id = node.id;
        require(node.payload[0] == (byte) id && node.payload[node.payload.length - 1] == (byte) id, "payload", id);
        require(hashes[id] == 0 || hashes[id] == node.hashCode(), "hash", id);
        for (int i = 0; i < linkIds[id].length; i++) {
            Node target = node.link(i);
            require(idOf(target) == linkIds[id][i], "link", id);
            require(target == null || watchers[target.id].get() == target, "identity", idOf(target));
        }
    }

    BitSet reachableInModel() {
        BitSet reached = new BitSet(), waiting = new BitSet();
        for (int id : rootIds) if (id != NONE) waiting.set(id);
        for (int id; (id = waiting.nextSetBit(0)) >= 0; waiting.clear(id)) {
            reached.set(id);
            for (int target : linkIds[id]) if (target != NONE && !reached.get(target)) waiting.set(target);
        }
        return reached;
    }

    void check() {
        System.gc();
        BitSet reachable = reachableInModel();
        for (int i = 0; i < ROOTS; i++) require(idOf(roots[i]) == rootIds[i], "root", rootIds[i]);
        for (int id = 0; id < nodeCount; id++) {
            Node node = watchers[id] == null ? null : (Node) watchers[id].get();
            require((node != null) == reachable.get(id), "fate", id);
            if (node != null) {
                checkNode(node);
            } else {
                watchers[id] = null;
                linkIds[id] = null;
            }
        }
    }

    public static void main(String[] args) {
        int steps = Integer.parseInt(args[1]);
        RandomGraph graph = new RandomGraph(Long.parseLong(args[0]), steps);
        for (int i = 1; i <= steps; i++) {
            graph.step();
            if (i % CHECK_INTERVAL == 0) graph.check();
        }
        System.out.println(graph.reachableInModel().cardinality() + " of " + graph.nodeCount + " nodes survive");
    }
}

//> 2145 of 8801 nodes survive
