/** Fills most of old, drops every other block, and then asks for a large one. */
public class Fragments {
    public static void main(String[] args) {
        byte[][] blocks = new byte[64][];
        for (int i = 0; i < blocks.length; i++) blocks[i] = new byte[256 * 1024];
        System.gc();
        for (int i = 0; i < blocks.length; i += 2) blocks[i] = null;
        System.gc();
        Inside.garbage = new byte[6 * 1024 * 1024];
    }
}
