// Plays one duel and prints its events as JSON: fight diku.frc warrior troll 1

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "fracas.h"

enum { MOST_STEPS = 100000 };

static FracasReply reply;
static FracasZone zone;

static void check(FracasStatus status) {
    if (status != FRACAS_OK) {
        fprintf(stderr, "%s\n", reply.data);
        exit(1);
    }
}

// An engine would use its JSON library. A creature's name needs no escaping, so this will do.
static const char *json(const char *format, const char *first, const char *second) {
    static char text[512];
    snprintf(text, sizeof text, format, first, second);
    return text;
}

static FracasProgram load(const char *path) {
    FILE *file = fopen(path, "rb");
    long size = file && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    char *bytes = size < 0 ? NULL : malloc(size + 1);
    if (!bytes) {
        perror(path);
        exit(1);
    }
    rewind(file);
    FracasProgram program;
    check(fracas_program_load(bytes, fread(bytes, 1, size, file), &program, &reply));
    free(bytes);
    fclose(file);
    return program;
}

static bool stands(const char *name) {
    check(fracas_zone_query(zone, json("{\"entity\": \"%s\"}", name, ""), &reply));
    return strstr(reply.data, "\"dead\":false");
}

static void spawn(const char *creature, const char *team) {
    char command[512];
    snprintf(command, sizeof command,
             "{\"spawn\": {\"as\": \"%s\", \"creature\": \"%s\", \"team\": \"%s\"}}", creature,
             creature, team);
    check(fracas_zone_send(zone, command, &reply));
}

int main(int count, char **args) {
    if (count != 5) {
        fputs("usage: fight FILE A B SEED\n", stderr);
        return 2;
    }
    const char *a = args[2], *b = args[3];
    FracasProgram program = load(args[1]);
    check(fracas_zone_new(program, strtoull(args[4], NULL, 10), &zone, &reply));

    spawn(a, "a");
    spawn(b, "b");
    const char *attack = "{\"attack\": {\"actor\": \"%s\", \"target\": \"%s\"}}";
    check(fracas_zone_send(zone, json(attack, a, b), &reply));
    check(fracas_zone_send(zone, json(attack, b, a), &reply));

    for (int step = 0; step < MOST_STEPS && stands(a) && stands(b); step++) {
        // A pack with manual turns waits to be asked. Any other goes by the clock.
        if (fracas_zone_send(zone, "\"next_turn\"", NULL) == FRACAS_REFUSED) {
            check(fracas_zone_send(zone, "{\"advance\": 1}", &reply));
        } else if (stands(a) && stands(b)) {
            fracas_zone_send(zone, "\"auto\"", NULL);
        }
    }
    check(fracas_zone_drain_events(zone, &reply));
    puts(reply.data);

    check(fracas_zone_free(zone, &reply));
    check(fracas_program_free(program, &reply));
    fracas_reply_free(&reply);
}
