title: Plain language
description: A polish for any text that must be understood at first reading.
source: The US Federal Plain Language Guidelines, in our own words. The sentence limit is ours.
criteria:
  - id: main-point
    question: Does the opening paragraph give the main point?
    fix: Move the main point into the opening paragraph.
    scope: whole
  - id: active
    question: Does it say who does what, in the active voice?
    fix: Rewrite the passive sentences so that each says who acts.
    scope: everywhere
  - id: jargon
    question: Is it free of jargon that it does not explain?
    fix: Replace the jargon with everyday words, or explain it.
    scope: everywhere
  - id: one-term
    question: Does it call each thing by the same name throughout?
    severity: minor
    fix: Choose one name for each thing and use it throughout.
    scope: whole
  - id: sentences
    question: Are its sentences short?
    severity: minor
    rule: {max_sentence_words: 30}
  - id: paragraphs
    question: Are its paragraphs short?
    severity: minor
    rule: {max_paragraph_words: 150}
  - id: abbreviations
    question: Is every abbreviation spelled out where it is first used?
    severity: minor
    rule: {abbreviations_defined: []}
  - id: wordy
    question: Is it free of stiff and wordy phrases?
    severity: minor
    fix: Use the plainest word that keeps the meaning.
    rule:
      avoids: [utilize, utilise, in order to, prior to, pursuant to, in the event that, due to the fact that,
        at this point in time, aforementioned, herein, commence]
