title: Research or project proposal
description: Heilmeier's questions, for any proposal to try something new.
source: The Heilmeier Catechism, in our own words.
criteria:
  - id: goal
    question: Does it state its goal in words that someone outside the field would understand?
    severity: critical
    fix: State the goal in one sentence with no jargon.
    scope: somewhere
  - id: today
    question: Does it describe how the problem is handled today, and where that falls short?
    fix: Add how the problem is handled today, and where that falls short.
    scope: somewhere
  - id: novelty
    question: Does it say what is new in its approach?
    severity: critical
    fix: Add what this approach does that earlier ones did not.
    scope: somewhere
  - id: grounds
    question: Does it give evidence or a reason to expect that the approach will work?
    fix: Add the evidence or reason to expect that the approach will work.
    scope: somewhere
  - id: impact
    question: Does it say who will benefit, and what will change for them?
    severity: critical
    fix: Add who will benefit, and what will change for them.
    scope: somewhere
  - id: risks
    question: Does it name a specific way in which the project could fail?
    fix: Add the main risk, and what you will do if it comes about.
    scope: somewhere
  - id: cost
    question: Does it state what the project will cost?
    fix: State what the project will cost.
    scope: somewhere
  - id: duration
    question: Does it say how long the work will take?
    fix: State how long the work will take.
    scope: somewhere
  - id: tests
    question: Does it set measurable tests of success, both for the midpoint and for the end?
    fix: Add one measurable test of success for the midpoint and one for the end.
    scope: somewhere
