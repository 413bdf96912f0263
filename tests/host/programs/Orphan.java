/** Leaves a child that prints once the file "ended" exists. */
public class Orphan {
    public static void main(String[] args) throws Exception {
        new ProcessBuilder("timeout", "60", "sh", "-c", "until [ -f ended ]; do sleep 0.05; done; echo orphan").inheritIO().start();
    }
}
