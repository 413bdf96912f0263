/** Shows that a reference changes when its object moves, and that the identity hash does not. */
public class Moving {
    static void show(String place, Object object) {
        System.out.printf("%-12s reference %08x  hash %08x%n", place, Inside.reference(object), object.hashCode());
    }

    public static void main(String[] args) {
        Object object = new Object();
        show("in eden", object);
        Inside.fillEden();
        show("in survivor", object);
        System.gc();
        show("in old", object);
    }
}
