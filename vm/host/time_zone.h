// The machine's time zone, found as `java` finds it. Live only: host_text logs the answer.
#pragma once

// The zone's name, as "Europe/Paris", for the caller to free, or NULL and errno. `root` goes before /etc and /usr.
char *time_zone_of_system(const char *root);
