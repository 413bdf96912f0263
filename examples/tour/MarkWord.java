/** Prints one object's mark word as it ages, is hashed and is locked. */
public class MarkWord {
    static void show(String moment, Object object) {
        long mark = Inside.markWord(object);
        String state = switch ((int) mark & 3) {
            case 0 -> "thin lock";
            case 2 -> "inflated lock";
            default -> ((mark & 4) == 0 ? "unlocked" : mark >> 10 == 0 ? "biasable" : "biased") + ", age " + (mark >> 3 & 15);
        };
        System.out.printf("%-22s %016x  %s%n", moment, mark, state);
    }

    public static void main(String[] args) throws InterruptedException {
        Object object = new Object();
        show("new", object);
        Inside.fillEden();
        show("one young collection", object);
        Inside.fillEden();
        show("two young collections", object);
        show("hash " + Integer.toHexString(object.hashCode()), object);
        synchronized (object) {
            show("synchronized", object);
        }
        show("released", object);
        synchronized (object) {
            object.wait(1);
            show("after wait", object);
        }
    }
}
