package dev.stancefsm.internal.document;

import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.text.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The entries of one map or the items of one list as they are written, and how to change them. */
final class CollectionEditor {
  private static final Pattern COMMENT = Pattern.compile("(#|//).*|(?s:/\\*.*?\\*/)");
  private static final Pattern REST_OF_LINE = Pattern.compile("[ \\t]*((#|//).*|/\\*.*\\*/\\s*)?");

  final boolean isFlow;

  private final FileStyle style;
  private final ParseTree tree;
  private final Source source;
  private final String text;
  private final Node node;
  private final List<Node.Entry> entries;
  private final List<Node> values;
  private final boolean isTop;

  /** False for the one key and value that an item in brackets may be without braces. */
  private final boolean hasRoom;

  CollectionEditor(FileStyle style, Node node, @Nullable CollectionEditor holder) {
    this.style = style;
    this.node = node;
    tree = style.tree;
    source = tree.source;
    text = source.text();
    entries = Node.entriesOf(node);
    values =
        node instanceof Node.Mapping
            ? entries.stream().map(Node.Entry::value).toList()
            : Node.itemsOf(node);
    isTop = holder == null;
    isFlow = tree.isFlow(node) || (holder != null && holder.isFlow);
    hasRoom = isFlow == tree.isFlow(node);
  }

  int size() {
    return values.size();
  }

  Node.Scalar key(int index) {
    if (entries.isEmpty()) {
      throw EditRefused.missing();
    }
    return entries.get(index).key();
  }

  /** Returns the offset of a member's key, dash or anchor. */
  private int start(int index) {
    if (!entries.isEmpty()) {
      return key(index).position().offset();
    } else if (index == 0) {
      return isFlow ? tree.skipGaps(node.position().offset() + 1) : node.position().offset();
    }
    return tree.skipGaps(Math.max(end(index - 1), comma(index - 1) + 1));
  }

  private int end(int index) {
    return tree.end(values.get(index));
  }

  /** Returns the offset of the comma that follows a member, or -1. */
  private int comma(int index) {
    int next = tree.skipGaps(end(index));
    return isFlow && text.startsWith(",", next) ? next : -1;
  }

  /** Returns the offset just past a member's colon or dash; in brackets, an item's start. */
  private int afterSign(int index) {
    if (entries.isEmpty()) {
      return start(index) + (isFlow ? 0 : 1);
    }
    int colon = tree.skipGaps(key(index).end());
    return text.startsWith(":", colon) ? colon + 1 : key(index).end();
  }

  private String margin(int index) {
    int start = start(index);
    return isFlow ? style.margin(start) : " ".repeat(start - style.lineStart(start));
  }

  private boolean endsLine(int offset) {
    return REST_OF_LINE.matcher(text).region(offset, style.lineEnd(offset)).matches();
  }

  private boolean hasOwnLines(int index) {
    return style.startsLine(start(index)) && endsLine(Math.max(end(index), comma(index) + 1));
  }

  private boolean isComment(int line) {
    return COMMENT.matcher(source.line(line).strip()).matches();
  }

  /**
   * Returns the first of the comment lines just above a member. Those atop a file are the file's.
   */
  private int firstLine(int index) {
    int line = source.lineOf(start(index));
    int floor = index == 0 ? 1 : source.lineOf(last(index - 1)) + 1;
    while (line > floor
        && !(isTop && index == 0)
        && style.startsLine(start(index))
        && isComment(line - 1)) {
      line--;
    }
    return line;
  }

  /** Returns the end of a member's last line, with the comments that are indented under it. */
  private int last(int index) {
    int line = source.lineOf(Math.max(end(index), comma(index)));
    while (!isFlow
        && line < source.lineCount()
        && isComment(line + 1)
        && style.margin(source.lineStart(line + 1)).length() > margin(index).length()) {
      line++;
    }
    return source.lineEnd(line);
  }

  private boolean followsGap(int index) {
    return index > 0 && firstLine(index) > 1 && source.line(firstLine(index) - 1).isBlank();
  }

  /** Returns the comments between two offsets, apart from what only looks like one in a value. */
  private List<String> comments(int from, int to, Node inside) {
    List<String> found = new ArrayList<>();
    List<Node> kept = new ArrayList<>();
    collectKept(inside, kept);
    int at = from;
    for (int i = 0; i <= kept.size(); i++) {
      int next = i < kept.size() ? kept.get(i).position().offset() : to;
      for (Matcher comment = COMMENT.matcher(text).region(at, Math.max(at, next));
          comment.find(); ) {
        found.add(comment.group().strip());
      }
      at = i < kept.size() ? Math.max(at, tree.end(kept.get(i))) : at;
    }
    return found;
  }

  /** Collects what {@link FileStyle#flow(Node)} copies whole. */
  private void collectKept(Node part, List<Node> kept) {
    if (part instanceof Node.Scalar || tree.isFlow(part)) {
      kept.add(part);
    } else if (part instanceof Node.Mapping map) {
      for (Node.Entry entry : map.entries()) {
        kept.add(entry.key());
        collectKept(entry.value(), kept);
      }
    } else {
      Node.itemsOf(part).forEach(item -> collectKept(item, kept));
    }
  }

  /** Returns a member as it is written, to be put elsewhere. */
  Member cut(int index) {
    boolean isItem = entries.isEmpty();
    boolean ownLines = !isFlow || hasOwnLines(index);
    int from =
        ownLines && style.startsLine(start(index))
            ? source.lineStart(firstLine(index))
            : start(index);
    int to = ownLines ? last(index) : end(index);
    Node whole =
        isItem
            ? values.get(index)
            : new Node.Mapping(List.of(entries.get(index)), key(index).position());
    List<String> comments = comments(from, to, whole);
    String key = isItem ? null : tree.valueOf(key(index));
    if (!isFlow) {
      String flow = isItem ? style.flow(whole) : style.flow(entries.get(index));
      return new Member(key, style.lift(from, to, margin(index)).stripLeading(), flow, comments);
    }
    String flow = style.lift(start(index), end(index), margin(index));
    String above = comments.isEmpty() ? "" : String.join("\n", comments) + "\n";
    return new Member(
        key, above + (isItem ? "- " : "") + FileStyle.indent(flow, "  "), flow, comments);
  }

  /** Returns a key's one value as the item that it stands for. */
  Member valueAsItem(int index) {
    Node value = values.get(index);
    int start = value.position().offset();
    int to = isFlow ? end(index) : last(index);
    String margin =
        tree.isFlow(value) || value instanceof Node.Scalar ? margin(index) : style.margin(start);
    StringBuilder block = new StringBuilder();
    comments(afterSign(index), start, new Node.Empty(value.position()))
        .forEach(each -> block.append(each).append('\n'));
    block.append("- ").append(FileStyle.indent(style.lift(start, to, margin), "  "));
    return new Member(
        null, block.toString(), style.flow(value), comments(afterSign(index), to, value));
  }

  /** Adds a member before the one that has an index, or last. */
  List<Splice> add(int wanted, Member member) {
    int index = Math.min(wanted, size());
    if (!isFlow) {
      int near = Math.min(index, size() - 1);
      String margin = margin(near);
      boolean spaced =
          followsGap(Math.min(Math.max(index, 1), size() - 1))
              || (isTop && !member.fitsALine() && size() > 1 && followsGap(size() - 1));
      String gap = style.newline.repeat(spaced ? 2 : 1) + margin;
      String lines = style.lay(member.block(), margin);
      int first =
          style.startsLine(start(0)) ? style.lineStart(source.lineStart(firstLine(0))) : start(0);
      return List.of(
          index > 0
              ? Splice.insert(last(index - 1), gap + lines)
              : style.startsLine(start(0))
                  ? Splice.insert(
                      first, margin + lines + gap.substring(0, gap.length() - margin.length()))
                  : Splice.insert(first, lines + gap));
    }
    List<Splice> splices = new ArrayList<>();
    int near = Math.max(0, index - 1);
    int at = size() == 0 ? node.position().offset() + 1 : index < size() ? start(index) : end(near);
    String margin = style.margin(size() == 0 ? at : start(Math.min(index, size() - 1)));
    String spelt = style.lay(member.flow(), margin);
    StringBuilder above = new StringBuilder();
    member.comments().forEach(each -> above.append(margin).append(each).append(style.newline));
    if (size() > 0 && hasRoom && hasOwnLines(Math.min(index, size() - 1))) {
      if (index < size()) {
        int line = source.lineStart(firstLine(index));
        return List.of(Splice.insert(line, above + margin + spelt + "," + style.newline));
      }
      boolean trails = comma(near) >= 0;
      splices.add(Splice.insert(at, trails ? "" : ","));
      splices.add(
          Splice.insert(last(near), style.newline + above + margin + spelt + (trails ? "," : "")));
      return splices;
    }
    // A line of several members has no room for comments, so they go above it.
    splices.add(Splice.insert(style.lineStart(at), above.toString()));
    String gap =
        size() > 0 && style.startsLine(start(Math.min(index, size() - 1))) && size() > 1
            ? "," + style.newline + margin
            : ", ";
    splices.add(Splice.insert(node.position().offset(), hasRoom ? "" : "{"));
    splices.add(
        Splice.insert(at, size() == 0 ? spelt : index < size() ? spelt + gap : gap + spelt));
    if (!hasRoom) {
      splices.add(Splice.insert(end(size() - 1), "}"));
    }
    splices.removeIf(splice -> splice.text().isEmpty());
    return splices;
  }

  /** Removes a member. The last one leaves brackets, since nothing at all would keep a base's. */
  List<Splice> remove(int index, boolean withComments) {
    List<Splice> splices = new ArrayList<>();
    int start = start(index);
    int comma = comma(index);
    if (!hasRoom) {
      return List.of(new Splice(start, end(index), "{}"));
    } else if (isFlow && comma < 0 && index > 0) {
      splices.add(Splice.delete(comma(index - 1), comma(index - 1) + 1));
    }
    if (!isFlow && size() == 1) {
      String brackets = entries.isEmpty() ? "[]" : "{}";
      int from = style.startsLine(start) && withComments ? source.lineStart(firstLine(0)) : start;
      int sign = tree.skipBack(from);
      splices.add(
          sign > 0
                  && text.charAt(sign - 1) == ':'
                  && !text.substring(style.lineStart(sign), sign).contains("#")
              ? new Splice(sign, last(0), " " + brackets)
              : new Splice(
                  from,
                  last(0),
                  (from < start ? margin(0) : "")
                      + (style.startsLine(start) && !isTop ? style.step : "")
                      + brackets));
    } else if (!isFlow && !style.startsLine(start)) {
      splices.add(
          Splice.delete(
              start, text.length() - text.substring(last(index)).stripLeading().length()));
    } else if (!isFlow || hasOwnLines(index)) {
      splices.add(deleteLines(index, withComments ? firstLine(index) : source.lineOf(start)));
    } else if (comma >= 0) {
      int next = comma + 1;
      while (text.startsWith(" ", next) && !endsLine(next)) {
        next++;
      }
      splices.add(Splice.delete(start, next));
    } else {
      int from = start;
      while (index > 0 && text.charAt(from - 1) == ' ' && !style.startsLine(start)) {
        from--;
      }
      splices.add(Splice.delete(from, end(index)));
    }
    return splices;
  }

  /** Deletes whole lines, and one of the gaps around them. */
  private Splice deleteLines(int index, int first) {
    int end = source.lineOf(last(index));
    if (index > 0 || (first > 1 && end == source.lineCount())) {
      int before = first - 1;
      boolean gapStays = index + 1 < size() && !followsGap(index + 1);
      while (before > 1 && source.line(before).isBlank() && !gapStays) {
        before--;
      }
      return Splice.delete(source.lineEnd(before), last(index));
    }
    while (end + 1 < source.lineCount() && source.line(end + 1).isBlank()) {
      end++;
    }
    int to = end < source.lineCount() ? source.lineStart(end + 1) : text.length();
    return Splice.delete(style.lineStart(source.lineStart(first)), to);
  }

  /** Replaces a member's value, whatever that is. */
  List<Splice> setValue(int index, Object value) {
    if (isFlow) {
      return replaceValue(index, " " + style.flow(value));
    }
    return replaceValue(
        index,
        entries.isEmpty()
            ? style.item(value, values.get(index)).block().substring(1)
            : style.block(value));
  }

  /** Gives a member that has an empty value one with a single member. */
  List<Splice> fill(int index, Member only) {
    String brackets = only.key() == null ? " [" + only.flow() + "]" : " {" + only.flow() + "}";
    if (!isFlow) {
      return replaceValue(index, FileStyle.indent("\n" + only.block(), style.step));
    }
    List<Splice> splices = new ArrayList<>(replaceValue(index, brackets));
    only.comments()
        .forEach(
            each ->
                splices.add(
                    0,
                    Splice.insert(
                        style.lineStart(start(index)), margin(index) + each + style.newline)));
    return splices;
  }

  /** Makes a member's one value a list, or its alias a map, so that another member can join it. */
  List<Splice> widen(int index, Member joining) {
    Node value = values.get(index);
    int start = value.position().offset();
    if (joining.key() != null) {
      if (!text.startsWith("*", start)) {
        throw EditRefused.missing();
      }
      return List.of(Splice.insert(start, "{<<: "), Splice.insert(end(index), "}"));
    } else if (isFlow
        || (value instanceof Node.Scalar
            && !joining.flow().startsWith("{")
            && joining.fitsALine()
            && style.lineEnd(start) >= end(index))) {
      return List.of(
          new Splice(start, end(index), "[" + style.lay(style.flow(value), margin(index)) + "]"));
    }
    String item = FileStyle.indent("\n" + valueAsItem(index).block(), style.step);
    return List.of(new Splice(afterSign(index), last(index), style.lay(item, margin(index))));
  }

  /**
   * Puts lines after a member's colon or dash. A comment at the end of its first line stays there.
   */
  private List<Splice> replaceValue(int index, String lines) {
    int from = afterSign(index);
    int end = Math.max(from, end(index));
    boolean isItem = entries.isEmpty();
    String colon = isItem || text.startsWith(":", from - 1) ? "" : ":";
    String spelt = colon + style.lay(isItem && isFlow ? lines.substring(1) : lines, margin(index));
    if (!isFlow && end <= style.lineEnd(from) && lines.startsWith("\n")) {
      return List.of(
          new Splice(from, end, colon),
          Splice.insert(style.lineEnd(from), spelt.substring(colon.length())));
    } else if (!isFlow && end > style.lineEnd(from) && endsLine(from)) {
      boolean below = lines.startsWith("\n");
      return List.of(
          Splice.insert(from, below ? "" : spelt),
          new Splice(style.lineEnd(from), last(index), below ? spelt : ""));
    }
    return List.of(new Splice(from, end, spelt));
  }
}
