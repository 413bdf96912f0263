// A second thread locks parcels that are biased to the first. Repaired, the first thread does not lock them.
public class HandOver {
    static final class Parcel {
        int stamps;
    }

    static void stampAll(Parcel[] parcels) {
        for (Parcel parcel : parcels) {
            synchronized (parcel) { // the fault
                parcel.stamps++;
            }
        }
    }

    public static void main(String[] args) throws InterruptedException {
        Parcel[] parcels = new Parcel[200];
        for (int i = 0; i < parcels.length; i++) parcels[i] = new Parcel();
        if (args.length == 0) stampAll(parcels);
        Thread receiver = new Thread(() -> stampAll(parcels));
        receiver.start();
        receiver.join();
    }
}
