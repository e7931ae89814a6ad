using System;
using System.Collections.Generic;
using System.Text;

namespace Fracas.Wire
{
    /// <summary>
    /// One value in the compact JSON that the C library writes. It is read in place, so only what is
    /// asked for is allocated. A key that is absent reads as null, false, or an empty list or map.
    /// </summary>
    internal readonly struct Json
    {
        private readonly ArraySegment<byte> bytes;

        public Json(ArraySegment<byte> bytes) => this.bytes = bytes;

        public ReadOnlySpan<byte> Bytes => bytes;

        public bool IsNull => bytes.Count == 0 || bytes[0] == 'n';

        public bool IsEmpty => bytes.Count <= "[]".Length;

        public Json this[string key]
        {
            get
            {
                for (var at = 1; Next(ref at, out var name) && Next(ref at, out var value);)
                {
                    if (name.Is(key))
                    {
                        return value;
                    }
                }
                return default;
            }
        }

        /// <summary>The length of the first value, or -1 if its quotes or brackets do not close.</summary>
        public static int Measure(ReadOnlySpan<byte> text)
        {
            var (depth, isQuoted) = (0, false);
            for (var at = 0; at < text.Length; at++)
            {
                switch ((char)text[at])
                {
                    case '"':
                        isQuoted = !isQuoted;
                        break;
                    case '\\' when isQuoted:
                        at++;
                        break;
                    case ',' or ':' or ']' or '}' when !isQuoted && depth == 0:
                        return at;
                    case '[' or '{' when !isQuoted:
                        depth++;
                        break;
                    case ']' or '}' when !isQuoted:
                        depth--;
                        break;
                }
            }
            return depth == 0 && !isQuoted ? text.Length : -1;
        }

        /// <summary>A copy that outlasts the next call.</summary>
        public Json Keep() => new Json(Bytes.ToArray());

        public T? OrNull<T>(Func<Json, T> read) => IsNull ? default : read(this);

        public bool AsBool() => !IsNull && bytes[0] == 't';

        public int AsInt() => (int)AsLong();

        public long AsLong() => bytes[0] == '-' ? unchecked(-(long)Digits(Bytes[1..])) : (long)Digits(Bytes);

        public ulong AsULong() => Digits(Bytes);

        /// <summary>JSON has only null for a number that is not finite.</summary>
        public double AsDouble() => IsNull ? double.NaN : ExactDouble.Parse(Bytes);

        public Point AsPoint()
        {
            var at = 1;
            Next(ref at, out var x);
            Next(ref at, out var y);
            return new Point(x.AsDouble(), y.AsDouble());
        }

        public string AsString()
        {
            var text = Encoding.UTF8.GetString(Bytes[1..^1]);
            return text.Contains('\\', StringComparison.Ordinal) ? Unescape(text) : text;
        }

        /// <summary>The JSON itself, unless it is null.</summary>
        public string? AsText() => IsNull ? null : ToString();

        /// <summary>The place of this string among the words of an enumeration.</summary>
        public int AsChoice(string[] words)
        {
            for (var place = 0; place < words.Length; place++)
            {
                if (Is(words[place]))
                {
                    return place;
                }
            }
            throw new FracasException($"the C library is newer than Fracas.dll, which does not know {this}", "too_new");
        }

        public List<T> AsList<T>(Func<Json, T> read)
        {
            var list = new List<T>();
            for (var at = 1; Next(ref at, out var item);)
            {
                list.Add(read(item));
            }
            return list;
        }

        public Dictionary<string, T> AsMap<T>(Func<Json, T> read)
        {
            var map = new Dictionary<string, T>();
            for (var at = 1; Next(ref at, out var name) && Next(ref at, out var value);)
            {
                map[name.AsString()] = read(value);
            }
            return map;
        }

        public override string ToString() => Encoding.UTF8.GetString(Bytes);

        private static ulong Digits(ReadOnlySpan<byte> digits)
        {
            var number = 0UL;
            foreach (var digit in digits)
            {
                number = number * 10 + (ulong)(digit - '0');
            }
            return number;
        }

        private static string Unescape(string text)
        {
            var plain = new StringBuilder(text.Length);
            for (var at = 0; at < text.Length; at++)
            {
                if (text[at] != '\\')
                {
                    plain.Append(text[at]);
                }
                else if (text[++at] == 'u')
                {
                    plain.Append((char)Convert.ToUInt16(text.Substring(at + 1, 4), 16));
                    at += 4;
                }
                else
                {
                    plain.Append(text[at] switch { 'b' => '\b', 'f' => '\f', 'n' => '\n', 'r' => '\r', 't' => '\t', var same => same });
                }
            }
            return plain.ToString();
        }

        /// <summary>Steps through a list's items, or an object's keys and values by turns.</summary>
        private bool Next(ref int at, out Json part)
        {
            if (IsNull || at >= bytes.Count - 1)
            {
                part = default;
                return false;
            }
            var length = Measure(Bytes[at..]);
            part = new Json(bytes.Slice(at, length));
            at += length + 1;
            return true;
        }

        private bool Is(string asciiWord)
        {
            var text = Bytes[1..^1];
            var isSame = text.Length == asciiWord.Length;
            for (var at = 0; isSame && at < text.Length; at++)
            {
                isSame = text[at] == asciiWord[at];
            }
            return isSame;
        }
    }
}
