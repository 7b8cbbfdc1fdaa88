; "both sides are 0"
(set-logic ALL)
(declare-fun $binary.xor (Int Int) Int)
(declare-const ?a Int)
(declare-const ?b Int)
(declare-const ?c Int)
(assert (=> (<= 0 0) (and (= ($binary.xor 0 0) 0) (= ($binary.xor 0 0) 0))))
(assert (not (=> (and (<= 0 ?a) (<= 0 ?b) (<= 0 ?c) (= (+ (+ ?a ?b) ?c) 0)) (= ($binary.xor ($binary.xor ?a ?b) ?c) ($binary.xor ?a ($binary.xor ?b ?c))))))
(check-sat)
