package shop;

public class Till {
    static class Receipt { }

    Receipt latest;

    public int total(Prices prices, String... items) {
        int total = 0;
        for (String item : items) total += prices.of(item);
        latest = new Receipt();
        return total > 1000 ? total - 100 : total;
    }
}
