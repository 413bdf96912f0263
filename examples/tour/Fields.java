/** Makes one object whose fields do not lie in the order of their declaration. */
public class Fields {
    static class Account {
        long balance;
        boolean open;
    }

    static class Savings extends Account {
        Object owner;
        short term;
        int rate;
    }

    public static void main(String[] args) {
        Inside.garbage = new Savings();
    }
}
