import java.util.*;
class Faulty {
    int one() { return "one"; }
    void two() { List<int> xs = missing(); }
    void three() { List raw = new ArrayList<String>(); raw.add(3); }
    static class Four implements Runnable {}
}
