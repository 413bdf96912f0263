import java.io.DataInputStream;
import java.sql.Date;

/** Uses the image through the boot loader, the platform loader and as a resource. */
public class ImageReader {
    public static void main(String[] args) throws Exception {
        System.out.println(Date.class.getModule().getName() + " " + Date.valueOf("2024-02-29"));
        System.out.printf("%x%n", new DataInputStream(Object.class.getResourceAsStream("Object.class")).readInt());
    }
}
