(define (show x) (display x) (newline))

(show (list (if 0 'yes 'no) (if '() 'yes 'no) (if #f 'yes 'no))) ; prints: (yes yes no)
(show (list (and) (and 1 2) (and #f (car 0))))                   ; prints: (#t 2 #f)
(show (list (or) (or #f 2) (or 1 (car 0))))                      ; prints: (#f 2 1)
(show (begin (display "first ") 'second))                        ; prints: first second
(show '(1 "two" (#t . x) () 'q))                                 ; prints: (1 two (#t . x) () (quote q))

(define (sign n) (cond ((< n 0) 'minus) ((> n 0) 'plus) (else 'zero)))
(show (list (sign -3) (sign 3) (sign 0))) ; prints: (minus plus zero)

(define x 1)
(show (let ((x 2) (y x)) (list x y)))         ; prints: (2 1)
(show (let x ((n x)) (if (< n 3) (x 3) n)))   ; prints: 3
(show (let ((if list)) (if 1 2 3)))           ; prints: (1 2 3)
(show (list car sign (if #f #f)))             ; prints: (#<a procedure> #<a procedure> #<no value>)

(show (cdr '())) ; fails: cdr: expected a pair, got the empty list
