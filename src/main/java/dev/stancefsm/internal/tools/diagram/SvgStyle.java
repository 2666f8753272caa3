package dev.stancefsm.internal.tools.diagram;

/** The look of an SVG. It paints its own background, so it is legible on any page. */
final class SvgStyle {
  /** Has no custom properties, which image tools other than browsers tend to ignore. */
  static final String SHEET =
      """
      .stance text { font-family: Helvetica, Arial, 'Liberation Sans', sans-serif; font-size: 13px; fill: #27303f; }
      .stance .name { font-size: 15px; font-weight: bold; }
      .stance .marks { font-size: 11px; fill: #5d6879; }
      .stance .shape { fill: #e9effc; stroke: #5271b8; stroke-width: 1.3; }
      .stance .group > .shape { fill: #7d93c4; fill-opacity: 0.07; stroke: #93a3c4; }
      .stance .root > .shape { fill: #ffffff; fill-opacity: 1; stroke: #d5dae3; }
      .stance .layer > .shape { stroke-dasharray: 8 4; }
      .stance .instant > .shape { stroke-dasharray: 4 3; }
      .stance .ring, .stance .rule { fill: none; stroke: #5271b8; stroke-width: 0.8; }
      .stance .mark > .shape { fill: #fdf4e0; stroke: #b58a2e; }
      .stance .mark > .rule { stroke: #b58a2e; }
      .stance .start > .shape, .stance .head { fill: #667185; stroke: none; }
      .stance .line { fill: none; stroke: #7d8798; stroke-width: 1.2; }
      .stance .choice .line { stroke-dasharray: 5 3; }
      .stance .plate { fill: #ffffff; stroke: #d5dae3; stroke-width: 0.8; }
      .stance .badge { fill: #5271b8; }
      .stance .priority { font-size: 10px; font-weight: bold; fill: #ffffff; }
      @media (prefers-color-scheme: dark) {
        .stance text { fill: #dde3ee; }
        .stance .marks { fill: #9ca8bc; }
        .stance .shape { fill: #222d45; stroke: #6f8fd8; }
        .stance .group > .shape { stroke: #4b5a78; }
        .stance .root > .shape, .stance .plate { fill: #12161e; stroke: #343d4e; }
        .stance .mark > .shape { fill: #352c18; }
        .stance .start > .shape, .stance .head { fill: #97a2b5; }
      }
      """;

  private SvgStyle() {}
}
