using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text.RegularExpressions;
using static Fracas.Tests.Support;

namespace Fracas.Tests
{
    internal static class EventTests
    {
        public static void EachPropertyOfAnEventIsWhatItsJsonSays()
        {
            var kinds = new HashSet<EventKind>();
            foreach (var (pack, a, b) in new[] { ("diku", "warrior", "troll"), ("d20", "mage", "knight"), ("windup", "wizard", "archer") })
            {
                var zone = new Zone(Pack(pack), 3);
                zone.Attack(zone.Spawn(a, team: "a", at: (0, 0.5)), zone.Spawn(b, team: "b"));
                zone.Advance("30 rounds");
                foreach (var happened in zone.DrainEvents())
                {
                    kinds.Add(happened.Kind);
                    Equal($"{happened.Kind}Event", happened.GetType().Name);
                    foreach (var property in happened.GetType().GetProperties())
                    {
                        var key = property.Name switch { "Kind" => "event", "ActionKind" => "kind", var same => same };
                        var said = Regex.Match(Plain(happened.ToString()), $"\"{Plain(key)}\":(\"[^\"]*\"|\\[.*?]|{{.*?}}|[^,}}]*)").Groups[1].Value;
                        var read = Plain(AsJson(property.GetValue(happened)));
                        var mayBeLeftOut = read is "null" or "{}" || (key, read) is ("UsedUp", "false");
                        Holds(read == said || said == "" && mayBeLeftOut, $"{key} is {read} in {happened}");
                    }
                }
            }
            Holds(kinds.Count >= 18, $"only {kinds.Count} kinds were seen");
        }

        public static void AFlagThatAnEventLeavesOutIsFalse()
        {
            var (zone, ann, bo) = Archers();
            zone.Affect(ann, "shell");
            zone.Affect(bo, "shell");
            zone.Damage(ann, 3);
            zone.RemoveAffect(bo, "shell");
            Lists("True False", zone.DrainEvents().OfType<AffectExpiredEvent>().Select(expired => expired.UsedUp));
        }

        public static void OnlySubscribedEventsAreKept()
        {
            var (zone, _, _) = Duel();
            zone.DrainEvents();
            zone.Subscribe(EventKind.Round);
            zone.Advance("1 round");
            Lists("{\"pulse\":10,\"event\":\"round\",\"number\":1}", zone.DrainEvents());
            zone.Subscribe((EventKind[])Enum.GetValues(typeof(EventKind)));
            zone.Subscribe();
            zone.Advance("1 round");
            Equal(0, zone.DrainEvents().Count);
            zone.SubscribeToAll();
            zone.Advance("1 round");
            Holds(zone.DrainEvents().OfType<SwingEvent>().Any());
        }

        public static void OneReaderIsToldAStory()
        {
            var (zone, hero, _) = Duel();
            zone.Advance("2 rounds");
            var events = zone.DrainEvents();
            Equal("You attack the troll.", events.Narrate(hero)[0].Text);
            Equal("Ælfric attacks troll 2.", events.Narrate(names: Map("hero", "Ælfric"), numbers: Map("troll", 2))[0].Text);
            Holds(events.Narrate(rolls: true).Count > events.Narrate().Count);
            Lists("Heading Heading", events.Narrate(only: happened => happened is RoundEvent).Select(line => line.Tone));

            zone.Damage(hero, 999);
            Holds(zone.DrainEvents().Narrate(hero, "fr", genders: Map("hero", "feminine")).Any(line => line.Text == "Vous êtes morte\u00a0!"));
            Throws<InvalidInputException>(() => events.Narrate());
        }

        public static void EachViewerHearsItsOwnRoomInItsOwnLanguage()
        {
            var zone = new Zone(Diku);
            var players = new[] { ("ada", "cave"), ("eve", "cave"), ("bob", "lane") }
                .Select(one => zone.Spawn(one.Item1, "warrior", player: true, room: one.Item2)).ToList();
            zone.Attack("ada", zone.Spawn("troll", room: "cave"));
            var events = zone.DrainEvents();

            var told = zone.Narrate(events, players, "fr", languages: Map("ada", "en"), names: Map("ada", "Ada"));
            Lists("You attack the troll.", told["ada"]);
            Lists("Ada attaque le troll.", told["eve"]);
            Lists("", told["bob"]);
            Equal(0, zone.Narrate(events, Array.Empty<Who>()).Count);
            Equal("unknown_language", Throws<NotFoundException>(() => zone.Narrate(events, players, "de")).Reason);
            Throws<InvalidInputException>(() => zone.Narrate(Duel().Zone.DrainEvents(), players));
        }

        public static void AProgramGivesNamesAndRefusalsInItsLanguages()
        {
            Lists("en fr", Diku.Languages);
            Equal("a healing potion", Diku.DisplayNames(Section.ItemDefs)["potion"]);
            Equal("une potion de soins", Diku.DisplayNames(Section.ItemDefs, "fr")["potion"]);
            Equal("Vous ne combattez pas.", Diku.Refusal("not_fighting", "fr"));
        }

        public static void TheEngineHasSentencesOfItsOwn()
        {
            var host = Pack("host");
            var said = host.Say("holds", "fr", ("who", "Ève"), ("item", "potion"), ("weight", 0.5f), ("count", 3), ("worn", true));
            Equal("Ève une potion de soins 0,5 3 1", said);
            Throws<NotFoundException>(() => host.Say("hold"));
        }

        /// <summary>Without what tells C#'s spelling of a name or a number from JSON's.</summary>
        private static string Plain(string text) => Regex.Replace(text, @"_|\.0\b", "").ToLowerInvariant();

        private static string AsJson(object? value) => value switch
        {
            null => "null",
            string or Enum => $"\"{value}\"",
            Point(var x, var y) => AsJson(new[] { x, y }),
            IDictionary map => $"{{{string.Join(",", map.Keys.Cast<string>().Select(key => $"\"{key}\":{AsJson(map[key])}"))}}}",
            IEnumerable list => $"[{string.Join(",", list.Cast<object>().Select(AsJson))}]",
            _ => Convert.ToString(value, CultureInfo.InvariantCulture),
        };
    }
}
