// Which locks made threads wait, and where.
#include "analyzer/reports/reports.h"

#include "support/memory.h"

void report_locks(const Report *report) {
    totals_make_lock_places(report->analysis);
    Section *section = document_add(report->document, SECTION_TABLE, "sites", "Locks by site");
    section->empty = "No lock event matches.";
    section->note = text_copy("blocks counts the times that a thread found a monitor or a java.util.concurrent lock "
                              "taken. enters counts monitors only, without re-entry and biased locking.");
    section->table = db_top(&report->analysis->db, report->limit,
                            "blocked_ticks:n max_blocked_ticks:nm blocks:n enters:n waits:n? parks:n? idle_ticks:nm "
                            "inflations:n? revocations:n?" PLACE_COLUMNS,
                            "SELECT * FROM lock_places JOIN places USING (place) "
                            "WHERE enters + blocks + waits + parks + inflations + revocations > 0 "
                            "ORDER BY blocked_ticks DESC, blocks DESC, enters + waits + parks DESC, place");
}
