// jars: sqlite-jdbc.jar
import java.sql.*;
import java.util.Random;

// SQLite through its JNI driver: inserts, look-ups and scans on a file.
public class Ledger {
    static final int ROWS = 200_000;

    public static void main(String[] args) throws Exception {
        try (Connection db = DriverManager.getConnection("jdbc:sqlite:ledger.db"); Statement statement = db.createStatement()) {
            statement.executeUpdate("PRAGMA synchronous = OFF; DROP TABLE IF EXISTS entries;"
                + "CREATE TABLE entries(id INTEGER PRIMARY KEY, account INTEGER, amount REAL, note TEXT);"
                + "CREATE INDEX by_account ON entries(account)");
            db.setAutoCommit(false);
            Random random = new Random(1);
            PreparedStatement insert = db.prepareStatement("INSERT INTO entries VALUES (?, ?, ?, ?)");
            for (int id = 0; id < ROWS; id++) {
                insert.setInt(1, id);
                insert.setInt(2, random.nextInt(5000));
                insert.setDouble(3, random.nextInt(100_000) / 100.0);
                insert.setString(4, "entry " + id);
                insert.executeUpdate();
                if (id % 10_000 == 0) db.commit();
            }
            db.commit();

            long sum = 0;
            PreparedStatement find = db.prepareStatement("SELECT account, note FROM entries WHERE id = ?");
            for (int i = 0; i < ROWS / 4; i++) {
                find.setInt(1, random.nextInt(ROWS));
                try (ResultSet row = find.executeQuery()) {
                    if (row.next()) sum += row.getInt(1) + row.getString(2).length();
                }
            }
            for (String query : new String[] {"SELECT id, note FROM entries ORDER BY amount",
                     "SELECT sum(amount), max(note) FROM entries GROUP BY account"}) {
                try (ResultSet rows = statement.executeQuery(query)) {
                    while (rows.next()) sum += rows.getLong(1) + rows.getString(2).length();
                }
            }
            System.out.println(sum);
        }
    }
}
