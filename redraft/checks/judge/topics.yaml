# What reviewers of proposals commonly ask about, and how a passage on each topic tends to read.
# The compact judge uses this to choose the passages that the model reads. All patterns are English
# regular expressions, matched from the start of a word in any letter case.
#
#   asked  matches a question on the topic
#   needs  a passage is unlikely to meet such a question without a fact of one of these kinds
#   signs  each that matches makes a passage likelier; {money} and the like match a fact of that kind
#   bar    log-odds added to the threshold, where builtin/compact is too ready or too slow to say yes
#   home   matches the heading or the paragraph in which a missing answer belongs

- asked: >-
    (state|give|name|quote|include|show|list|mention|specify|provide|is there)s? (\w+ ){0,3}(price|fee|budget|amount requested|total cost)s?\b
    |(state|give)s? the cost of the (offer|work|project|service)|what (it|the \w+) ((will|would) )?costs?\W*$
    |is the (\w+ ){0,3}(price|fee|budget|cost) (\w+ )?(stated|given|specified|shown|included)
  needs: [money]
  signs:
    - price|pricing|fees?\b|charge|total|budget|investment|quot(e|ation)|request|pay|how much|includ|VAT\b|tax\b|costs\b|comes to|per\b|each\b|yours for
  home: price|pricing|fees?\b|budget|investment|quotation|how much

- asked: figure\b|numerical|quantif|how many|statistic|percentage|measured result
  needs: [money, figure, time]

- asked: (problem|need|pain|issue|challenge)s?\b.*\b(costs?|los[est]+)\b|cost of (the problem|doing nothing|inaction)
  signs:
    - "{money}"
    - los[est]|cost (you|the|[a-z]+)|costing|wast|spoil|spen[dt]|penalt|fine[sd]\b|damage|overtime|downtime|write-off
    - last (year|month|quarter|season|\w+ year)|(a|each|every|per) (year|month)|annual|in 20\d\d|currently|already

- asked: problem|the need\b|needs to|challenge|gap\b|falls? short|unknown
  signs:
    - problem|need|challeng|lack|fail|struggl|cannot|poor|slow|current|at present|today|however|unknown|unclear|remains|never
  home: problem|challenge|situation|background|context|the need|expens|costly|costing

- asked: with (a|an|its|the) (\w+ )?(date|deadline)|(give|state|name|set|include|specify)s? (\w+ ){0,2}(date|deadline)s?\b|by when|dated
  needs: [date, time]
  signs:
    - "{date}"

- asked: how long|duration|timeline|timetable|schedule|milestone
  needs: [date, time]
  signs:
    - take|last(s|ing)\b|within|over\b|phase|stage|milestone|schedule|complete|deliver|finish|start
  home: schedule|timeline|timetable|timing|milestone

- asked: next steps?|call to action|ask the reader|(reply|action) is needed
  signs:
    - please|next step|let['’]?s\b|let (me|us)|(shall|could|can|may) we|(would|could|can|will) you|invite|we (propose|suggest|ask)
    - sign\b|confirm|reply|return|approv|book|meet|call\b|send|visit|join|order|kick-?off|schedul|arrange|contact
  home: next step|in touch|contact|look forward|hear from|let (me|us) know|closing|conclusion

- asked: risks?\b|could fail|go wrong|pitfall|contingenc
  signs:
    - risks?\b(?!-free)|could|might|may\b|can\b|possib|if\b|should\b|go wrong|danger|threat|concern|delay|fail
    - mitigat|prevent|avoid|reduce|contingen|fall-?back|back-?up|spare|reserve|stand(ing)? ?by|in case|therefore|for that reason|in advance|beforehand|replace
    - we( will|['’]ll| shall| would| have)\b
  bar: 1.0
  home: risks?\b(?!-free)|contingenc

- asked: competitor|rival|other (bidders|suppliers|vendors)|advantage|unique|differ(s|entiat)|what is new|novel|innovat
  signs:
    - the (\w+ )?(only|one|sole|first)\b|only (we|our)|alone|unique|exclusive|patent|proprietary|novel|no(body|where| one)? (else|other)
    - competit(or|ion|ing)|rival|other (\w+ )?(bidder|supplier|vendor|firm|provider|compan|system|product|approach|method)|unlike|whereas|anyone else|others\b
  home: why\b|sets? us apart|about us|differen|advantage|leading|world-class|best\b|unrivall?ed

- asked: case stud|testimonial|(another|other|previous|past|named) (client|customer)|similar (contract|project|work)|past (result|performance)|earlier results|track record
  signs:
    - "{name}"
    - "{quotation}|says\\b|said\\b|told us|according to|case study|testimonial"
    - cut\b|reduced|saved|rose\b|fell\b|grew|went from|increased|improved|doubled|halved|dropped|achieved|raised|from \S+ (\w+ ){0,3}to\b|\d ?%
  bar: -0.3
  home: >-
    testimonial|case stud|references?\b|track record|past performance|similar work|trust us
    |(many|other|our|satisfied|happy|numerous) (\w+ )?(clients|customers|businesses|companies|organi[sz]ations)

- asked: who will (do|lead|run)|team\b|key (person|staff)|personnel
  signs:
    - "{name}"
    - lead|manager|director|engineer|investigator|team|staff|responsible|experience
  home: team\b|staff|personnel

- asked: measur|evaluat(e|ed|ion)\b|success|target
  signs:
    - measur|evaluat|metric|target|indicator|survey|track|success|baseline|assess|criteri

- asked: objective|goal|aims?\b|hypothes|purpose
  signs:
    - objective|goal|aim|hypothes|purpose|we (propose|seek|intend|will test)

- asked: benefit|outcome|impact
  signs:
    - benefit|outcome|impact|enabl|improv|gain|sav(e|ing)|reduc|allow|so that

- asked: boast|general claims|buzzword|jargon|clich|hype|superlative|stock phrase|puffery
  signs:
    - world-class|best\b|leading|unrivall?ed|unparallel|second to none|cutting-edge|state.of.the.art|innovative|passion|excellen|outstanding|synerg|leverag|holistic|seamless|game-chang
