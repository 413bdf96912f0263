// flags: -XX:+DoEscapeAnalysis
// query: SELECT count(*) FROM sites WHERE method = 'RunningLoops.main' AND eliminated > 15000 => 4
/** A method that is called once is optimised while it runs, loop by loop. */
public class RunningLoops {
    static class Cell {
        int value;
        Cell(int value) { this.value = value; }
    }

    public static synchronized void main(String[] args) {
        Cell total = new Cell(0);
        for (int i = 0; i < 20_000; i++) total.value += new Cell(i).value;
        System.out.println(total.value);

        for (int i = 0; i < 20_000; i++) {
            Cell row = new Cell(i);
            for (int k = 0; k < 10; k++) row.value += new Cell(k).value;
            total.value ^= row.value;
        }
        System.out.println(total.value);

        synchronized (total) {
            for (int i = 0; i < 20_000; i++) total.value -= new Cell(i).value;
            System.out.println(total.value + " " + Thread.holdsLock(total) + " " + Thread.holdsLock(RunningLoops.class));
        }
    }
}

//> 199990000
//> 200004752
//> 14752 true true
