import java.nio.ByteBuffer;
import java.util.zip.*;

public class ZlibStreams {
    public static void main(String[] args) throws Exception {
        byte[] text = "to be or not to be ".repeat(500).getBytes(), dictionary = "to be".getBytes();
        Deflater deflater = new Deflater();
        deflater.setDictionary(dictionary);
        deflater.setInput(text, 0, 4000);
        ByteBuffer packed = ByteBuffer.allocateDirect(20_000);
        deflater.deflate(packed, Deflater.SYNC_FLUSH);
        deflater.setLevel(Deflater.NO_COMPRESSION);
        deflater.setInput(ByteBuffer.allocateDirect(text.length).put(text).position(4000));
        deflater.finish();
        while (!deflater.finished()) deflater.deflate(packed);

        Inflater inflater = new Inflater();
        inflater.setInput(packed.flip());
        byte[] unpacked = new byte[text.length + 1];
        Show.value("dictionary", () -> inflater.inflate(unpacked) + " " + inflater.needsDictionary());
        Show.outcome("wrong dictionary", () -> inflater.setDictionary(text));
        inflater.setDictionary(dictionary);
        Show.value("inflated", () -> inflater.inflate(unpacked) + " " + inflater.finished());
        Show.value("checksums", () -> inflater.getAdler() + " " + deflater.getAdler());

        inflater.reset();
        inflater.setInput(text);
        Show.value("damaged", () -> inflater.inflate(unpacked));
        Show.value("consumed", inflater::getBytesRead);
        Show.value("bad level", () -> new Deflater(42));

        for (Checksum sum : new Checksum[] {new CRC32(), new Adler32()}) {
            sum.update(7);
            sum.update(text, 3, 100);
            sum.update(ByteBuffer.allocateDirect(text.length).put(text).position(50));
            Show.value(sum.getClass().getSimpleName(), sum::getValue);
        }
    }
}

//> dictionary: 0 true
//> wrong dictionary: java.lang.IllegalArgumentException
//> inflated: 9500 true
//> checksums: -1981791891 -1981791891
//> damaged: java.util.zip.DataFormatException: incorrect header check
//> consumed: 2
//> bad level: java.lang.IllegalArgumentException
//> CRC32: 650224978
//> Adler32: 3267121618
