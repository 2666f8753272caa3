package example.arena;

import com.badlogic.gdx.ApplicationAdapter;
import com.badlogic.gdx.Gdx;
import dev.stancefsm.Definition;
import dev.stancefsm.FileSource;
import dev.stancefsm.FixedStep;
import example.arena.machines.Bindings;
import example.arena.machines.KnightMachine;
import example.arena.machines.OgreMachine;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A knight fights an ogre until one is beaten. */
public final class Arena extends ApplicationAdapter {
  private final List<Fighter> fighters = new ArrayList<>();
  private final FixedStep clock = new FixedStep(60);

  @Override
  public void create() {
    FileSource assets = name -> Gdx.files.internal(name).read();
    Map<String, Definition<Fighter>> cast =
        Definition.loader(Fighter.REGISTRY).loadAll(Bindings.FILES, assets);
    fighters.add(new Fighter(cast.get(KnightMachine.FILE), fighters));
    fighters.add(new Fighter(cast.get(OgreMachine.FILE), fighters));
  }

  @Override
  public void render() {
    for (int due = clock.advance(Gdx.graphics.getDeltaTime()); due > 0; due--) {
      for (Fighter fighter : fighters) {
        fighter.machine.tick();
        if (fighter.isBeaten()) {
          Gdx.app.exit();
        }
      }
    }
  }

  @Override
  public void dispose() {
    fighters.forEach(fighter -> Gdx.app.log("arena", fighter.machine.toString()));
  }
}
