title: NIH specific aims
description: The Specific Aims page of an application to the US National Institutes of Health.
source: NIH's simplified review framework for applications due from 25 January 2025, and its notice NOT-OD-25-132. The page limit is from second-hand guides.
as_of: "2025-09-25"
notice: >-
  NIH does not treat an application, or a section of one, that was substantially developed by AI as the
  applicant's original ideas, and may refer it for misconduct review (NOT-OD-25-132). It sets no threshold,
  so work with findings only and write the changes yourself. The call overrides this checklist. Pages are
  estimated from words.
findings_only: true
criteria:
  - id: importance
    question: Does it name the health problem and show why it matters?
    severity: critical
    fix: Add the health problem and its burden to the opening.
    scope: somewhere
  - id: gap
    question: Does it state a specific gap in knowledge that holds back progress?
    severity: critical
    fix: State what is not known, and what that prevents.
    scope: somewhere
  - id: hypothesis
    question: Does it state a central hypothesis or objective that the work can test?
    severity: critical
    fix: State the central hypothesis in one sentence that could prove false.
    scope: somewhere
  - id: grounds
    question: Does it cite preliminary data or published results that support the hypothesis?
    fix: Add the preliminary or published result that supports the hypothesis.
    scope: somewhere
  - id: approach
    question: Does each aim say which method will be used to achieve it?
    severity: critical
    fix: Add the method to each aim that lacks one.
    scope: whole
  - id: independence
    question: Can each aim be carried out even if another aim fails?
    fix: Reword any aim that depends on the success of another.
    scope: whole
  - id: innovation
    question: Does it say what is new about its concept or method?
    fix: Add what is new about the concept or method.
    scope: somewhere
  - id: payoff
    question: Does it state the expected outcomes and what they will make possible?
    fix: Add a closing paragraph with the expected outcomes and what they will make possible.
    scope: somewhere
  - id: length
    question: Is it within the page limit?
    severity: critical
    rule: {max_pages: 1}
  - id: abbreviations
    question: Is every abbreviation spelled out where it is first used?
    severity: minor
    rule: {abbreviations_defined: [NIH, RNA, HIV, MRI]}
