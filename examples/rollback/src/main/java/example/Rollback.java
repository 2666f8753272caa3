package example;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.Random;

/**
 * Two peers over a slow, uneven link. Both must end as a match with no link at all does, and
 * changing sides must not change who wins.
 */
public final class Rollback {
  private static final int TICKS = 1800;
  private static final long SEED = 7;

  private record Packet(int arrives, int input) {}

  private Rollback() {}

  public static void main(String[] arguments) {
    Random random = new Random(SEED);
    int[][] inputs = {mash(random), mash(random)};
    List<Peer> peers = List.of(new Peer(0, TICKS), new Peer(1, TICKS));
    List<Queue<Packet>> inboxes = List.of(new ArrayDeque<>(), new ArrayDeque<>());

    boolean busy = true;
    for (int frame = 0; busy; frame++) {
      for (int side = 0; side < 2; side++) {
        Peer peer = peers.get(side);
        Queue<Packet> inbox = inboxes.get(side);
        while (!inbox.isEmpty() && inbox.peek().arrives() <= frame) {
          peer.receive(inbox.remove().input());
        }
        peer.correct();
        if (peer.canAdvance()) {
          int input = inputs[side][peer.tick()];
          peer.advance(input);
          inboxes.get(1 - side).add(new Packet(frame + 2 + random.nextInt(13), input));
        }
      }
      busy =
          peers.stream().anyMatch(peer -> peer.tick() < TICKS)
              || inboxes.stream().anyMatch(inbox -> !inbox.isEmpty());
    }

    Match offline = new Match();
    Match swapped = new Match();
    for (int tick = 0; tick < TICKS; tick++) {
      offline.tick(inputs[0][tick], inputs[1][tick]);
      swapped.tick(mirror(inputs[1][tick]), mirror(inputs[0][tick]));
    }
    if (swapped.health(0) != offline.health(1) || swapped.health(1) != offline.health(0)) {
      throw new IllegalStateException("one side has an advantage");
    }
    System.out.println("no link: " + describe(offline));
    for (Peer peer : peers) {
      System.out.println(
          "peer:    "
              + describe(peer.match)
              + ", "
              + peer.ticksPlayedAgain
              + " ticks played again");
      if (peer.match.checksum() != offline.checksum()) {
        throw new IllegalStateException("a peer is out of step");
      }
    }
  }

  /** Makes up a player, who holds a direction for a while and attacks now and then. */
  private static int[] mash(Random random) {
    int[] inputs = new int[TICKS];
    int stick = 0;
    for (int tick = 0; tick < TICKS; tick++) {
      stick =
          random.nextInt(15) == 0
              ? random.nextInt(3) | (random.nextInt(4) == 0 ? Match.DOWN : 0)
              : stick;
      int button = random.nextBoolean() ? Match.PUNCH : Match.KICK;
      inputs[tick] = stick | (random.nextInt(40) == 0 ? button : 0);
    }
    return inputs;
  }

  /** Returns what the same player would press on the other side. */
  private static int mirror(int input) {
    int sideways = Match.LEFT | Match.RIGHT;
    return (input & sideways) == 0 ? input : input ^ sideways;
  }

  private static String describe(Match match) {
    return "health "
        + match.health(0)
        + " to "
        + match.health(1)
        + ", checksum "
        + Long.toHexString(match.checksum());
  }
}
