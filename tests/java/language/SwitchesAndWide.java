// tableswitch and lookupswitch at their limits and alignments, string and enum switches, and wide loads, stores and iinc.
// Uses no invokedynamic, so it can run on a very young VM.
public class SwitchesAndWide {
    enum Suit { CLUBS, DIAMONDS, HEARTS, SPADES }

    static int top(int x) {
        switch (x) { case 0x7ffffffd: return 1; case 0x7ffffffe: return 2; case 0x7fffffff: return 3; default: return 0; }
    }
    static int bottom(int x) {
        x = +x;
        switch (x) { case 0x80000000: return 1; case 0x80000001: return 2; case 0x80000003: return 4; default: return 0; }
    }
    static int sparse(int x) {
        x += 0;
        switch (x) { case Integer.MIN_VALUE: return 1; case -1000: return 2; case 0: return 3; case Integer.MAX_VALUE: return 4; }
        return 0;
    }
    static int fallThrough(int x) {
        switch (-x) { case -2: x += 1; case -1: x += 10; default: x += 100; case 0: x += 1000; break; case 1: x = -7; }
        switch (x) { default: }
        return x;
    }
    static int text(String s) {
        return switch (s) { case "Aa" -> 1; case "BB" -> 2; case "", "\0" -> 3; case "\u4e16" -> 4; default -> -1; };
    }
    static long yielded(Suit s) {
        return switch (s) {
            case CLUBS, SPADES -> s.ordinal();
            case HEARTS -> { try { yield 1 / (s.ordinal() - 2); } catch (ArithmeticException e) { yield 77; } }
            case DIAMONDS -> -1;
        };
    }

    static void wide(long n) {
        long a0 = n++, a1 = n++, a2 = n++, a3 = n++, a4 = n++, a5 = n++, a6 = n++, a7 = n++, a8 = n++, a9 = n++;
        long b0 = n++, b1 = n++, b2 = n++, b3 = n++, b4 = n++, b5 = n++, b6 = n++, b7 = n++, b8 = n++, b9 = n++;
        long c0 = n++, c1 = n++, c2 = n++, c3 = n++, c4 = n++, c5 = n++, c6 = n++, c7 = n++, c8 = n++, c9 = n++;
        long d0 = n++, d1 = n++, d2 = n++, d3 = n++, d4 = n++, d5 = n++, d6 = n++, d7 = n++, d8 = n++, d9 = n++;
        long e0 = n++, e1 = n++, e2 = n++, e3 = n++, e4 = n++, e5 = n++, e6 = n++, e7 = n++, e8 = n++, e9 = n++;
        long f0 = n++, f1 = n++, f2 = n++, f3 = n++, f4 = n++, f5 = n++, f6 = n++, f7 = n++, f8 = n++, f9 = n++;
        long g0 = n++, g1 = n++, g2 = n++, g3 = n++, g4 = n++, g5 = n++, g6 = n++, g7 = n++, g8 = n++, g9 = n++;
        long h0 = n++, h1 = n++, h2 = n++, h3 = n++, h4 = n++, h5 = n++, h6 = n++, h7 = n++, h8 = n++, h9 = n++;
        long i0 = n++, i1 = n++, i2 = n++, i3 = n++, i4 = n++, i5 = n++, i6 = n++, i7 = n++, i8 = n++, i9 = n++;
        long j0 = n++, j1 = n++, j2 = n++, j3 = n++, j4 = n++, j5 = n++, j6 = n++, j7 = n++, j8 = n++, j9 = n++;
        long k0 = n++, k1 = n++, k2 = n++, k3 = n++, k4 = n++, k5 = n++, k6 = n++, k7 = n++, k8 = n++, k9 = n++;
        long l0 = n++, l1 = n++, l2 = n++, l3 = n++, l4 = n++, l5 = n++, l6 = n++, l7 = n++, l8 = n++, l9 = n++;
        long m0 = n++, m1 = n++, m2 = n++, m3 = n++, m4 = n++, m5 = n++, m6 = n++, m7 = n++, m8 = n++, m9 = n++;
        int count = 1; float half = 0.5f; double real = 1e10; long big = a0 + m9; int[] ref = {42};
        for (int turn = 0; turn < 3; turn++) {
            count += 32767; count -= 32768; count += 128; count++;
            half *= 3; real /= 8; big = big * 31 + g5; ref = new int[] {ref[0] + count};
            System.gc();
            row("wide", count, Float.floatToIntBits(half), Double.doubleToLongBits(real), big, ref[0], a0, a1, a2, m7, m8, m9);
        }
    }
    static void row(String label, long... values) {
        StringBuilder line = new StringBuilder(label);
        for (long v : values) line.append(' ').append(v);
        System.out.println(line);
    }

    public static void main(String[] args) {
        int[] keys = {0x80000000, 0x80000001, 0x80000002, 0x80000003, -1000, -1, 0, 1, 2, 3, 0x7ffffffc, 0x7ffffffd, 0x7fffffff};
        for (int k : keys) row("int", k, top(k), bottom(k), sparse(k), fallThrough(k));
        for (String s : new String[] {"Aa", "BB", "C#", "", "\0", "\0\0", "\u4e16"}) row("string", s.hashCode(), text(s));
        for (Suit s : Suit.values()) row(s.name(), yielded(s));
        try { text(null); } catch (NullPointerException e) { row("null selector"); }
        outer:
        for (int i = 0; ; i += 200) {
            for (int j = 0; j < 4; j++) {
                switch ((i / 200 + j) % 4) { case 1: continue; case 2: continue outer; case 3: if (i > 1000) break outer; }
                row("labels", i, j);
            }
        }
        wide(1L << 33);
    }
}

//> int -2147483648 0 1 1 -2147482548
//> int -2147483647 0 2 0 -2147482547
//> int -2147483646 0 0 0 -2147482546
//> int -2147483645 0 4 0 -2147482545
//> int -1000 0 0 2 100
//> int -1 0 0 0 -7
//> int 0 0 0 3 1000
//> int 1 0 0 0 1111
//> int 2 0 0 0 1113
//> int 3 0 0 0 1103
//> int 2147483644 0 0 0 -2147482552
//> int 2147483645 1 0 0 -2147482551
//> int 2147483647 3 0 4 -2147482549
//> string 2112 1
//> string 2112 2
//> string 2112 -1
//> string 0 3
//> string 0 3
//> string 0 -1
//> string 19990 4
//> CLUBS 0
//> DIAMONDS -1
//> HEARTS 77
//> SPADES 3
//> null selector
//> labels 0 0
//> labels 600 0
//> labels 600 1
//> labels 800 0
//> wide 129 1069547520 4743029687993761792 541165883360 171 8589934592 8589934593 8589934594 8589934719 8589934720 8589934721
//> wide 257 1083179008 4729518889111650304 16784732318817 428 8589934592 8589934593 8589934594 8589934719 8589934720 8589934721
//> wide 385 1096286208 4716008090229538816 520335291817984 813 8589934592 8589934593 8589934594 8589934719 8589934720 8589934721
