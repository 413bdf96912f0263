// Copies digits into an array that goes nowhere, but whose length no compiler knows. Repaired, it uses the number.
public class Temporaries {
    static Object last;

    static int lowestDigit(int number) {
        int[] digits = new int[1 + number % 4]; // the fault
        digits[0] = number % 10;
        return digits[0];
    }

    public static void main(String[] args) {
        long total = 0;
        for (int i = 0; i < 100_000; i++) {
            total += args.length > 0 ? i % 10 : lowestDigit(i);
            last = new byte[400];
        }
        System.out.println(total);
    }
}
