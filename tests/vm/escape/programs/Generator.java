import java.util.Random;

/** Generator SEED METHODS: prints a program whose methods make, alias, store, lock and drop objects at random. */
public class Generator {
    static final String PRELUDE = """
        public class Generated {
            static class Node {
                int n; byte small; long wide; Node next;
                Node(int n) { this.n = n; }
                Node(Node next) { this(next.n + 1); this.next = next; }
                Node copy() { return new Node(n); }
                Node self() { return this; }
                void link(Node other) { next = other; }
                synchronized int share(int parts) { return n++ / parts; }
                long careful(int parts) { try { return wide += share(parts); } catch (ArithmeticException e) { return small; } }
                int pick(int key) { switch (key & 3) { case 0: return n; case 1: return small; default: return 7; } }
            }
            static final class Leaf extends Node {
                Leaf(int n) { super(n); }
                int pick(int key) { return -n; }
            }
            static Node published = new Node(1);
            static long sum;
            static void publish(Node node) { if (node != null) published = node; }
            static int hash(RuntimeException e) { return e.getStackTrace()[0].toString().hashCode() + ("" + e.getMessage()).hashCode(); }
        """;

    static Random random;
    static int names;

    static String any(String... choices) { return choices[random.nextInt(choices.length)]; }

    static String node(int count) { return random.nextInt(12) == 0 ? "given" : "v" + (count - 1 - random.nextInt(Math.min(count, 3))); }

    static String number(int count) {
        String v = node(count);
        return any("i", "i % 3", v + ".n", v + ".small", v + ".pick(i)", "(int) (i + " + v + ".careful(i & 3))", "pair[1]");
    }

    static String fresh(int count) {
        String v = node(count);
        return any("new Node(i)", "new Leaf(" + number(count) + ")", "new Node(" + v + ")", v + ".copy()", v + ".self()", v);
    }

    static String condition(int count) {
        return any("i % 2 == 0", "i % 7 == 0", "i == 1190", node(count) + " == " + node(count), node(count) + " instanceof Leaf",
                node(count) + ".next != null");
    }

    static String simple(int count) {
        String v = node(count), w = node(count);
        if (random.nextInt(6) == 0)
            return any(v + " = " + fresh(count), "publish(" + v + ")", "published.next = " + v, v + " = " + w + ".next", "sum += " + v + ".next.n");
        return any("sum = sum * 31 + " + number(count), v + ".n += " + number(count), v + ".small += i", v + ".link(" + w + ")",
                "sum += " + v + ".share(i % 5)", "pair[1] ^= " + v + ".n", "sum ^= " + v + ".wide");
    }

    static String block(int count, int depth) {
        StringBuilder code = new StringBuilder("{\n");
        for (int left = 2 + random.nextInt(4); left > 0; left--) {
            String k = "k" + names++;
            code.append(switch (random.nextInt(depth > 0 ? 10 : 6)) {
                case 0, 1 -> "Node v" + count + " = " + fresh(count++) + ";";
                case 6 -> "if (" + condition(count) + ") " + block(count, depth - 1) + " else " + block(count, depth - 1);
                case 7 -> "for (int " + k + " = 0; " + k + " < 2; " + k + "++) " + block(count, depth - 1);
                case 8 -> "try " + block(count, depth - 1) + " catch (RuntimeException " + k + ") { sum += " + number(count) + "; }";
                case 9 -> "synchronized (" + node(count) + ") " + block(count, depth - 1);
                default -> simple(count) + ";";
            }).append('\n');
        }
        return code + "}";
    }

    public static void main(String[] args) {
        random = new Random(Long.parseLong(args[0]));
        StringBuilder calls = new StringBuilder();
        System.out.println(PRELUDE);
        for (int m = 0; m < Integer.parseInt(args[1]); m++) {
            System.out.printf("static void m%d(Node given, int i) { int[] pair = {i, 2}; Node v0 = new Node(i); %s }%n", m, block(1, 2));
            System.out.printf("""
                static void repeat%d() {
                    for (int i = 0; i < 1200; i++)
                        try { m%d(i %% 400 == 399 ? null : new Node(i), i); } catch (RuntimeException e) { if (i > 1180) sum += hash(e); }
                    System.out.println("m%d " + sum + " " + published.n);
                }%n""", m, m, m);
            calls.append("repeat" + m + "();\n");
        }
        System.out.println("public static void main(String[] args) {\n" + calls + "} }");
    }
}
