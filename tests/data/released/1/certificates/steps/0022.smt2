; "conclusion"
(set-logic ALL)
(declare-const ?a Int)
(declare-const ?b Int)
(declare-const ?c Int)
(declare-fun $binary.xor (Int Int) Int)
(assert (=> (and (and (<= 0 ?a) (<= 0 ?b) (<= 0 ?c)) (= ($binary.xor ?a ?b) ($binary.xor ?a ?c))) (= ?b ?c)))
(assert (not (=> (and (<= 0 ?a) (<= 0 ?b) (<= 0 ?c)) (= (= ($binary.xor ?a ?b) ($binary.xor ?a ?c)) (= ?b ?c)))))
(check-sat)
