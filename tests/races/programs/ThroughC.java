// race: ThroughC.unguarded
public class ThroughC {
    int unguarded, guarded;

    native void setUnguarded();

    static native void lock();

    static native void unlock();

    public static void main(String[] args) throws Exception {
        System.loadLibrary("through");
        ThroughC shared = new ThroughC();
        Both.inTurn(shared::setUnguarded, () -> Both.check(shared.unguarded == 1));
        Both.Work add = () -> {
            lock();
            shared.guarded++;
            unlock();
        };
        Both.inTurn(add, add);
    }
}
