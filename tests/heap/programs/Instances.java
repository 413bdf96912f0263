/** Allocates one instance of each named class, and short arrays of every width. */
public class Instances {
    public static void main(String[] args) throws ReflectiveOperationException {
        for (String name : args) Probe.garbage = Probe.UNSAFE.allocateInstance(Class.forName(name));
        for (int length = 0; length < 20; length++) {
            Probe.garbage = new Object[] {new byte[length], new char[length], new int[length], new long[length], new String[length]};
        }
    }
}
