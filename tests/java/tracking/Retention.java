// What holds a leak is recorded, also when it is let go before the end.
// flags: -Xmn2m
// query: SELECT root, path FROM retention r JOIN contexts c ON c.id = r.context_id JOIN sites s ON s.id = c.site_id WHERE s.method = 'Retention$Entry.<init>' => static Retention.entries,java.util.ArrayList.elementData -> java.lang.Object[] -> Retention$Entry.payload -> byte[]
// query: SELECT root, path, gc_id IS NOT NULL FROM retention r JOIN contexts c ON c.id = r.context_id JOIN sites s ON s.id = c.site_id WHERE s.class = 'Retention$Link' => local in Retention.hoard,Retention$Link.next -> Retention$Link,1
// query: SELECT max(t.live_bytes) FROM timeline t JOIN contexts c ON c.id = t.context_id JOIN sites s ON s.id = c.site_id WHERE s.method = 'Retention$Entry.<init>' => 1024000
import java.util.ArrayList;
import java.util.List;

public class Retention {
    static final class Entry {
        final byte[] payload = new byte[1008];
    }

    record Link(Link next, long value) {}

    static final List<Entry> entries = new ArrayList<>();

    static void hoard() {
        Link head = null;
        for (int i = 0; i < 300_000; i++) head = new Link(head, i);
    }

    public static void main(String[] args) {
        hoard();
        for (int i = 0; i < 1000; i++) entries.add(new Entry());
        System.out.println(entries.size());
    }
}

//> 1000
