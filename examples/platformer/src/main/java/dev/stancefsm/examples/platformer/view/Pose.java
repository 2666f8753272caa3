package dev.stancefsm.examples.platformer.view;

import com.badlogic.gdx.math.MathUtils;
import com.badlogic.gdx.math.Vector2;
import java.util.Arrays;

/** Where a figure's joints are, facing right with its feet at the origin. */
final class Pose {
  static final int HIP = 0;
  static final int NECK = 1;
  static final int NEAR_FOOT = 2;
  static final int FAR_FOOT = 3;
  static final int NEAR_HAND = 4;
  static final int FAR_HAND = 5;

  private final Vector2[] joints = new Vector2[6];

  Pose() {
    Arrays.setAll(joints, joint -> new Vector2());
    stand(0);
  }

  Vector2 at(int joint) {
    return joints[joint];
  }

  void stand(float seconds) {
    float breath = 0.012f * MathUtils.sin(3 * seconds);
    trunk(0, 0.6f, 0.02f, 1.06f + breath);
    feet(0.15f, 0, -0.15f, 0);
    hands(0.2f, 0.64f + breath, -0.14f, 0.6f + breath);
  }

  /** The stride follows the distance covered, so that feet do not skate. */
  void run(float distance) {
    float swing = MathUtils.sin(2.3f * distance);
    float lift = MathUtils.cos(2.3f * distance);
    float bob = 0.04f * Math.abs(swing);
    trunk(0, 0.55f + bob, 0.16f, 1 + bob);
    feet(0.4f * swing, 0.12f + 0.14f * lift, -0.4f * swing, 0.12f - 0.14f * lift);
    hands(0.18f - 0.28f * swing, 0.72f, 0.14f + 0.28f * swing, 0.72f);
  }

  void jump() {
    trunk(0, 0.62f, 0.07f, 1.08f);
    feet(0.2f, 0.3f, -0.22f, 0.04f);
    hands(-0.25f, 0.72f, 0.36f, 1.3f);
  }

  void fall(float flail) {
    float wave = 0.1f * MathUtils.sin(flail);
    trunk(0, 0.6f, -0.02f, 1.06f);
    feet(0.22f, 0.04f, -0.18f, 0.14f);
    hands(0.42f, 1.15f + wave, -0.42f, 1.15f - wave);
  }

  void slide() {
    trunk(0, 0.18f, -0.33f, 0.46f);
    feet(0.6f, 0, 0.3f, 0);
    hands(0.1f, 0.5f, -0.6f, 0.08f);
  }

  void hang() {
    trunk(0.02f, 0.48f, 0.04f, 0.94f);
    feet(0.22f, 0.1f, 0.1f, -0.1f);
    hands(0.36f, 1.25f, 0.3f, 1.25f);
  }

  void skid() {
    trunk(0.02f, 0.42f, 0.3f, 0.8f);
    feet(-0.48f, 0, 0.14f, 0);
    hands(-0.12f, 0.7f, 0.56f, 0.45f);
  }

  /** Moves part of the way to another pose. */
  void blend(Pose target, float amount) {
    for (int i = 0; i < joints.length; i++) {
      joints[i].lerp(target.joints[i], amount);
    }
  }

  private void trunk(float hipX, float hipY, float neckX, float neckY) {
    joints[HIP].set(hipX, hipY);
    joints[NECK].set(neckX, neckY);
  }

  private void feet(float nearX, float nearY, float farX, float farY) {
    joints[NEAR_FOOT].set(nearX, nearY + 0.08f);
    joints[FAR_FOOT].set(farX, farY + 0.08f);
  }

  private void hands(float nearX, float nearY, float farX, float farY) {
    joints[NEAR_HAND].set(nearX, nearY);
    joints[FAR_HAND].set(farX, farY);
  }
}
