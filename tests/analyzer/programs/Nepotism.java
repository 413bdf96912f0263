// A queue whose nodes keep their link when they leave: one that is promoted drags all later ones after it.
public class Nepotism {
    static class Node {
        final byte[] payload = new byte[1000]; // the fault
        Node next;
    }

    public static void main(String[] args) {
        Node head = new Node();
        System.gc();
        for (int i = 0; i < 20_000; i++) {
            Node done = head;
            head = done.next = new Node();
            if (args.length > 0) done.next = null;
        }
    }
}
